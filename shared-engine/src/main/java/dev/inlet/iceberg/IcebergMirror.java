package dev.inlet.iceberg;

import dev.inlet.iceberg.MetadataFolder.Version;
import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.Snapshots;
import dev.inlet.paimon.maintain.TableFolder;
import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Clock;
import dev.inlet.port.IcebergRegistry;
import dev.inlet.port.Outage;
import dev.inlet.table.InletOption;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a table's Iceberg metadata in line with the table. It compares the two and remembers nothing, so it catches up
 * from any crash, and with any engine's commits. Of rivals, one creates the next version and the others look again.
 */
public record IcebergMirror(Catalog catalog, IcebergRegistry registry, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(IcebergMirror.class);
    private static final int MAX_TRIES = 10;

    /** From the first look to the creation of a version. Far less than the age at which its manifests could be deleted. */
    private static final Duration DEADLINE = Duration.ofMinutes(15);

    private static final Duration UNUSED_AGE = Duration.ofHours(1);

    /** Returns what went wrong, since that must stop no load. Without {@code inlet.iceberg} it makes no request. */
    public Optional<String> follow(CatalogTable table) {
        try {
            if (IcebergRules.isWanted(table)) {
                follow(table, snapshot -> true);
            }
            return Optional.empty();
        } catch (RuntimeException error) {
            RuntimeException cause =
                    Outage.behind(error).map(RuntimeException.class::cast).orElse(error);
            return Optional.of("Iceberg readers of " + table.name() + " lag behind. "
                    + Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
        }
    }

    /** Whether {@link #follow} has anything to look into. */
    public boolean isBehind(CatalogTable table) {
        return IcebergRules.isWanted(table)
                && !new MetadataFolder(table)
                        .latest()
                        .flatMap(version -> Origin.of(version.metadata()))
                        .equals(Optional.of(originOf(table, latestOf(table))));
    }

    /** Follows the table's expiry too, and deletes what is of no more use: everything, once the option is removed. */
    public void tidy(CatalogTable table) {
        // Most tables have none, and then Iceberg's classes are never loaded.
        String metadata = new TableFolder(table).key() + MetadataFolder.NAME;
        if (!IcebergRules.isWanted(table)
                && table.store().list(metadata, "").objects().isEmpty()) {
            return;
        }
        MetadataFolder folder = new MetadataFolder(table);
        if (!IcebergRules.isWanted(table)) {
            folder.latest().ifPresent(version -> withdraw(table, folder, version));
            return;
        }
        List<Long> ids = new Snapshots(table).ids();
        Set<Long> kept = Set.copyOf(ids);
        follow(table, snapshot -> kept.contains(snapshot) || ids.isEmpty() || snapshot > ids.get(ids.size() - 1));
        Instant cutoff = clock.now().minus(UNUSED_AGE);
        folder.latest().ifPresent(version -> folder.deleteUnused(version, cutoff));
    }

    /** Takes a table that is about to be dropped out of the registry. Its metadata goes with its folder. */
    public void forget(CatalogTable table) {
        try {
            if (isRegistered(table)) {
                registry.unregister(table.name(), new MetadataFolder(table).tableLocation());
            }
        } catch (Outage outage) {
            LOG.warn("{} may be left in Glue: {}", table.name(), outage.getMessage());
        }
    }

    private void follow(CatalogTable found, LongPredicate paimonKeeps) {
        MetadataFolder folder = new MetadataFolder(found);
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            Instant deadline = clock.now().plus(DEADLINE);
            // In this order, so that neither the snapshot nor the schema is older than what the base was made from.
            Optional<Version> base = folder.latest();
            SnapshotMark snapshot = latestOf(found);
            Optional<CatalogTable> table = catalog.find(found.name())
                    .filter(now -> now.incarnation().equals(found.incarnation()) && IcebergRules.isWanted(now));
            if (table.isEmpty()) {
                return;
            }
            Optional<Version> next = next(table.get(), folder, base, snapshot, paimonKeeps);
            if (next.isPresent() && !(clock.now().isBefore(deadline) && folder.create(next.get()))) {
                continue;
            }
            Version latest = next.or(() -> base).orElseThrow();
            if (folder.pointAt(latest.number())) {
                if (isRegistered(table.get())) {
                    registry.register(found.name(), RegistryEntries.of(folder, latest));
                }
                return;
            }
        }
        throw new Outage("Others kept writing the Iceberg metadata of " + found.name() + " first.", null);
    }

    /** Empty if the base is to stand. */
    private Optional<Version> next(
            CatalogTable table,
            MetadataFolder folder,
            Optional<Version> base,
            SnapshotMark snapshot,
            LongPredicate paimonKeeps) {
        IcebergRules.refusal(table).ifPresent(reason -> {
            throw new InvalidTable(reason);
        });
        Origin origin = originOf(table, snapshot);
        Revision revision = new Revision(table, folder, origin);
        if (base.isEmpty()) {
            return Optional.of(new Version(1, revision.afresh().current()));
        }
        Version version = base.get();
        Origin before = Origin.of(version.metadata())
                .orElseThrow(() -> new InvalidTable(folder.locationOf("") + " holds Iceberg metadata that this version"
                        + " of inlet has not written. Delete that folder, or remove inlet.iceberg."));
        if (before.registered() && !(origin.registered() && before.name().equals(origin.name()))) {
            unregister(before, version, folder);
        }
        Optional<Draft> draft = before.equals(origin) && isInPlace(version, folder)
                ? Optional.of(new Draft(folder, version.metadata())).filter(same -> same.expire(paimonKeeps))
                : revise(revision, folder, version, before, origin);
        draft.ifPresent(changed -> changed.expire(paimonKeeps));
        return draft.map(changed -> new Version(version.number() + 1, changed.current()));
    }

    /** Iceberg's paths are absolute, so a table that was moved or renamed starts afresh. */
    private static Optional<Draft> revise(
            Revision revision, MetadataFolder folder, Version base, Origin before, Origin now) {
        return before.incarnation().equals(now.incarnation()) && isInPlace(base, folder)
                ? revision.after(base.metadata(), before)
                : Optional.of(revision.afresh());
    }

    private static boolean isInPlace(Version version, MetadataFolder folder) {
        return version.metadata().location().equals(folder.tableLocation());
    }

    private void withdraw(CatalogTable table, MetadataFolder folder, Version latest) {
        Optional<Origin> origin = Origin.of(latest.metadata());
        if (origin.isPresent()
                && catalog.find(table.name()).filter(IcebergRules::isWanted).isEmpty()) {
            if (origin.get().registered()) {
                unregister(origin.get(), latest, folder);
            }
            folder.deleteAll(latest);
        }
    }

    /** Metadata that came with a copy of the table names its original, which keeps its place in the registry. */
    private void unregister(Origin origin, Version version, MetadataFolder folder) {
        TableName name = TableName.parse(origin.name());
        String location = version.metadata().location();
        if (folder.files().holds(location)
                && catalog.find(name).filter(IcebergMirror::isRegistered).isEmpty()) {
            registry.unregister(name, location);
        }
    }

    private static Origin originOf(CatalogTable table, SnapshotMark snapshot) {
        return new Origin(
                table.name().toString(), table.incarnation(), table.schemaId(), snapshot, isRegistered(table));
    }

    private static SnapshotMark latestOf(CatalogTable table) {
        return new Snapshots(table).latest().map(SnapshotFacts::mark).orElse(SnapshotMark.NONE);
    }

    private static boolean isRegistered(CatalogTable table) {
        return table.options().is(InletOption.ICEBERG, "glue");
    }
}

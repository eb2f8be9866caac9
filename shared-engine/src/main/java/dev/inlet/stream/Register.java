package dev.inlet.stream;

import dev.inlet.host.Host;
import dev.inlet.ledger.Commits;
import dev.inlet.ledger.Shelf;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.StreamState;
import dev.inlet.ledger.TableLedger;
import dev.inlet.ledger.Transaction;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All streams as they were at one moment, for the decisions that concern more than one. */
record Register(Host host, Optional<Stored<StreamState.Roll>> roll, List<Stored<StreamState>> streams) {
    static Register read(Host host) {
        Optional<Stored<StreamState.Roll>> roll =
                StreamState.roll(host.ledger()).get();
        return new Register(host, roll, StreamState.shelf(host.ledger()).all().toList());
    }

    static Stored<StreamState> require(Host host, String name) {
        Shelf<StreamState> shelf = StreamState.shelf(host.ledger());
        return Optional.of(name)
                .filter(Register::isName)
                .flatMap(shelf::get)
                .orElseThrow(() -> InvalidStream.missing(
                        name, shelf.all().map(stream -> stream.value().name()).toList()));
    }

    static boolean isName(String name) {
        return TableName.isValid(name.replace('.', '_'));
    }

    Optional<Stored<StreamState>> find(String name) {
        return streams.stream()
                .filter(stream -> stream.value().name().equals(name))
                .findAny();
    }

    void refuseCycle(TableName source, TableName target) {
        List<TableName> path = new ArrayList<>(List.of(source));
        if (leads(target, source, path, new HashSet<>())) {
            throw InvalidStream.cycle(path);
        }
    }

    /**
     * Adds the writes that go with adding or removing a stream. Its tables are marked while any stream feeds through
     * them, in the record that their committers read anyway.
     */
    void change(StreamState stream, boolean added, Transaction transaction) {
        transaction.swap(
                StreamState.roll(host.ledger()),
                roll,
                new StreamState.Roll(roll.map(read -> read.value().changes()).orElse(0L) + 1));
        for (TableName table : stream.into() == null
                ? List.<TableName>of()
                : List.of(stream.source(), stream.into().table())) {
            boolean feeds = added
                    || streams.stream()
                            .map(Stored::value)
                            .anyMatch(other -> !other.name().equals(stream.name()) && other.feedsThrough(table));
            Shelf<Commits> shelf = new TableLedger(host.ledger(), table).commits();
            Optional<Stored<Commits>> read = shelf.get();
            Commits commits = read.map(Stored::value).orElse(Commits.NONE);
            if (commits.feeds() != feeds) {
                transaction.swap(shelf, read, commits.feeding(feeds));
            }
        }
    }

    private boolean leads(TableName from, TableName to, List<TableName> path, Set<TableName> seen) {
        path.add(from);
        if (from.equals(to) || (seen.add(from) && fedBy(from).anyMatch(next -> leads(next, to, path, seen)))) {
            return true;
        }
        path.remove(path.size() - 1);
        return false;
    }

    private Stream<TableName> fedBy(TableName table) {
        return streams.stream()
                .map(Stored::value)
                .filter(stream -> stream.source().equals(table))
                .flatMap(stream -> Stream.ofNullable(stream.into()))
                .map(StreamState.Bound::table);
    }
}

package dev.inlet.simulation;

import dev.inlet.admit.JobFiles;
import dev.inlet.admit.Request;
import dev.inlet.admit.StagedKey;
import dev.inlet.admit.Submission;
import dev.inlet.ledger.Source;
import dev.inlet.mode.Effect;
import dev.inlet.port.ObjectVersion;
import dev.inlet.table.Mode;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Drop jobs into staging and send them with the command, most of them overwrites; and delete and update rows. */
final class Changers implements Activity {
    private final World world;

    /** Apart from the numbers of the producers' files. */
    private int number = 1000;

    Changers(World world) {
        this.world = world;
    }

    @Override
    public void plan() {
        while (world.dice.chance(0.45)) {
            world.scheduler.after(world.busyMoment(), this::act);
        }
    }

    @Override
    public void meetStalled(Duration leaseOver) {
        if (world.dice.chance(0.08)) {
            world.scheduler.after(world.dice.upTo(leaseOver), this::act);
        }
    }

    private void act() {
        SimulatedTable table = world.anyTable();
        if (world.dice.chance(0.5) && world.catalog.find(table.name).isPresent()) {
            RowEdit edit = new RowEdit(
                    world.dice.between(1, 5), world.dice.between(1, 5), world.dice.chance(0.5) ? null : "u" + ++number);
            table.edits.put(edit.statement().key(), edit);
            submit(table, edit.statement().key(), new Request.Sql(edit.statement()));
        } else {
            job(table, new Effect(world.dice.chance(0.7) ? Mode.OVERWRITE : Mode.APPEND, List.of()));
        }
    }

    private void job(SimulatedTable table, Effect effect) {
        String name = "j" + ++number;
        Map<String, InputText> files = new LinkedHashMap<>();
        for (int left = world.dice.between(0, 3); left > 0; left--) {
            InputText text = InputText.random(++number, world.dice, false);
            // The auditor knows of one bad line in a load.
            if (text.badLine() == null || files.values().stream().allMatch(other -> other.badLine() == null)) {
                files.put("_" + name + "/" + number + ".csv", text);
            }
        }
        InputText all = new InputText(
                number,
                "",
                files.values().stream().flatMap(text -> text.rows().stream()).toList(),
                files.values().stream()
                        .map(InputText::badLine)
                        .filter(Objects::nonNull)
                        .findAny()
                        .orElse(null),
                false);
        table.textsByContent.put(contentOf(files, effect), all);
        if (effect.mode() == Mode.OVERWRITE) {
            table.overwrites.add(name + ".load.json");
        }
        if (world.dice.chance(0.5)) {
            stage(table, name + ".load.json", files, effect);
        } else {
            List<Submission> sent = new ArrayList<>();
            files.forEach((key, text) -> sent.add(new Submission(
                    key, text.bytes().length, () -> new ByteArrayInputStream(text.bytes()), Map.of(), false)));
            submit(
                    table,
                    name + " " + effect.mode() + " " + all,
                    new Request.Job(name + ".load.json", sent, effect, Map.of(), true));
        }
    }

    private void stage(SimulatedTable table, String key, Map<String, InputText> files, Effect effect) {
        String folder = StagedKey.folderOf(table.name);
        files.forEach((file, text) -> world.store.put(folder + file, text.bytes()));
        String job = "{\"mode\": \"" + effect.mode() + "\", \"files\": "
                + files.keySet().stream().map(file -> '"' + file + '"').toList() + "}";
        world.trace.add("", "UPLOAD " + folder + key + ": " + job + " " + files.values());
        world.store.put(folder + key, job.getBytes(StandardCharsets.UTF_8));
        table.stagedJobs.add(key);
        world.mail.announce(List.of(folder + key));
    }

    private void submit(SimulatedTable table, String what, Request request) {
        world.fleet.invoke(
                Duration.ZERO,
                "send " + table.name + " " + what,
                (engine, invocation) -> engine.submit(table.name, List.of(request)));
    }

    private static String contentOf(Map<String, InputText> files, Effect effect) {
        ObjectVersion anywhere = new ObjectVersion("", 0, Instant.EPOCH, "", null);
        List<Source> sources = new ArrayList<>();
        files.forEach(
                (key, text) -> sources.add(new Source(key, anywhere, text.content(), true, Map.of(), Instant.EPOCH)));
        return new JobFiles(sources).content(effect);
    }
}

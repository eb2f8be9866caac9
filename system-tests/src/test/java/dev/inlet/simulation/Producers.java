package dev.inlet.simulation;

import dev.inlet.admit.StagedKey;
import dev.inlet.admit.Submission;
import dev.inlet.ledger.Load;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Drop files into staging, again and over each other, delete some, and send others with the command. */
final class Producers implements Activity {
    private final World world;
    private final List<String> unannounced = new ArrayList<>();
    private int texts;

    Producers(World world) {
        this.world = world;
    }

    @Override
    public void plan() {
        for (int left = world.dice.between(3, 8); left > 0; left--) {
            world.scheduler.after(world.busyMoment(), this::act);
        }
    }

    @Override
    public void meetStalled(Duration leaseOver) {
        if (world.dice.chance(0.3)) {
            world.scheduler.after(world.dice.oneOf(List.of(Duration.ZERO, leaseOver)), this::act);
        }
    }

    private void act() {
        SimulatedTable table = world.anyTable();
        Dice dice = world.dice;
        if (dice.chance(0.12)) {
            send(table);
        } else if (table.uploads.isEmpty() || dice.chance(0.55)) {
            InputText text = newText(table);
            upload(table, "f" + text.number() + ".csv", text);
        } else if (!world.store.isVersioned() && dice.chance(0.1)) {
            String objectKey = dice.oneOf(table.uploads).version().key();
            world.trace.add("", "DELETE " + objectKey);
            world.store.delete(List.of(objectKey));
        } else {
            SimulatedTable.Upload earlier = dice.oneOf(table.uploads);
            upload(table, earlier.key(), dice.chance(0.5) ? earlier.text() : newText(table));
            if (dice.chance(0.3)) {
                world.scheduler.after(
                        dice.millisUpTo(50),
                        () -> upload(table, earlier.key(), dice.chance(0.5) ? earlier.text() : newText(table)));
            }
        }
    }

    private void upload(SimulatedTable table, String key, InputText text) {
        String objectKey = new StagedKey(table.name, key).objectKey();
        world.trace.add("", "UPLOAD " + objectKey + ": " + text);
        world.store.put(objectKey, text.bytes());
        table.uploads.add(
                new SimulatedTable.Upload(key, world.store.head(objectKey).orElseThrow(), text));
        // Events that come close together reach the function in one batch.
        unannounced.add(objectKey);
        world.scheduler.after(world.dice.millisUpTo(world.dice.oneOf(List.of(0, 300))), () -> {
            if (!unannounced.isEmpty()) {
                world.mail.announce(List.copyOf(unannounced));
                unannounced.clear();
            }
        });
    }

    private void send(SimulatedTable table) {
        List<InputText> sent = new ArrayList<>();
        List<Submission> files = new ArrayList<>();
        for (int left = world.dice.between(1, 2); left > 0; left--) {
            InputText text = newText(table);
            String key = table.uploads.isEmpty() || world.dice.chance(0.6)
                    ? "sent.csv"
                    : world.dice.oneOf(table.uploads).key();
            sent.add(text);
            files.add(new Submission(
                    key, text.bytes().length, () -> new ByteArrayInputStream(text.bytes()), Map.of(), false));
        }
        // The user may run the same command again, without waiting for the first.
        for (int run = world.dice.between(1, 2); run > 0; run--) {
            world.fleet.invoke(world.dice.millisUpTo(100), "load " + table.name + " " + sent, (engine, invocation) -> {
                sent.forEach(text -> table.sendsBegun.merge(text.content(), 1, Integer::sum));
                List<Load> loads = engine.submit(table.name, files);
                Promise.NO_SILENT_LOSS.require(
                        loads.size() == files.size(), () -> "the command sent " + sent + " and was told " + loads);
                sent.forEach(text -> table.sendsAnswered.merge(text.content(), 1, Integer::sum));
                engine.operator(invocation).discardUploads(loads);
            });
        }
    }

    /** A process that dies needs a sweep, so a calm seed has no deadly file. */
    private InputText newText(SimulatedTable table) {
        boolean photos = Photos.areIn(world, table);
        InputText text = InputText.random(++texts, world.dice, !world.storm.isCalm(), photos);
        if (photos) {
            Photos.upload(world, table, text);
        }
        table.textsByContent.put(text.content(), text);
        return text;
    }
}

package dev.inlet.paimon.cache;

import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file as a target has it. Whatever goes wrong there is an outage that names the target. */
record TargetFile(String key, String target, Supplier<ObjectStore> store, ObjectStore origin) {
    private interface Call<T> {
        T make() throws IOException;
    }

    Optional<ObjectVersion> head() {
        return ask(() -> store.get().head(key));
    }

    InputStream read(long offset, long length) {
        return new Reading(ask(() -> store.get().read(key, offset, length)));
    }

    ObjectStore.Upload upload() {
        return new Writing(ask(() -> store.get().upload(key)));
    }

    private <T> T ask(Call<T> call) {
        try {
            return call.make();
        } catch (ObjectGone gone) {
            if (origin.head(key).isEmpty()) {
                throw gone;
            }
            // Without its cause: nobody may take the file for lost.
            throw outage("says that " + origin.root() + key + " is missing, but the origin has it.", null);
        } catch (IOException | RuntimeException error) {
            throw outage("failed. " + error.getMessage(), error);
        }
    }

    private void tell(Runnable call) {
        ask(() -> {
            call.run();
            return true;
        });
    }

    private Outage outage(String what, @Nullable Exception cause) {
        return new Outage("The cache target \"" + target + "\" " + what, cause);
    }

    private final class Reading extends InputStream {
        private final InputStream in;

        Reading(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() {
            return ask(in::read);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            return ask(() -> in.read(bytes, offset, length));
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }

    private final class Writing extends ObjectStore.Upload {
        private final ObjectStore.Upload upload;
        private long size;

        Writing(ObjectStore.Upload upload) {
            this.upload = upload;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            tell(() -> upload.write(bytes, offset, length));
            size += length;
        }

        /** A cache that answers before it has written through would let a snapshot name a file that the bucket lacks. */
        @Override
        public void complete() {
            tell(upload::complete);
            if (origin.head(key).filter(stored -> stored.size() == size).isEmpty()) {
                throw outage(
                        "took " + origin.root() + key + ", but the origin does not have it. Make the cache write"
                                + " through, or take \"write\" out of io-cache.policy.",
                        null);
            }
        }

        @Override
        public void close() {
            tell(upload::close);
        }
    }
}

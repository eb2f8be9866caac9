package dev.inlet.catalog;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** A server that is out of order: it takes each connection and closes it. */
final class HangingUp implements AutoCloseable {
    private final ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    HangingUp() throws IOException {
        Thread thread = new Thread(() -> {
            try {
                while (!socket.isClosed()) {
                    socket.accept().close();
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}

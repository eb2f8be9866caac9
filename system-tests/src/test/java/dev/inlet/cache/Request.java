package dev.inlet.cache;

/** A request as an endpoint saw it. */
record Request(String endpoint, String verb, String key) {
    boolean isAtOrigin() {
        return endpoint.equals("origin");
    }

    /** Told by the folder, where inlet goes by the name. Empty for what must stay on the origin. */
    String type() {
        if (key.matches(".*/manifest/[^/]+")) {
            return "meta";
        }
        if (key.matches(".*/index/[^/]+")) {
            return "bucket-index";
        }
        if (key.matches(".*/bucket-[^/]+/[^/]+")) {
            return key.endsWith(".index") ? "file-index" : "data";
        }
        return "";
    }
}

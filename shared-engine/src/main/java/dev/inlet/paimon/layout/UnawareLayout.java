package dev.inlet.paimon.layout;

/** An append table without buckets. Paimon keeps all its files in bucket 0. */
record UnawareLayout() implements TableLayout {
    @Override
    public boolean ordered() {
        return false;
    }

    @Override
    public Routing routing(PartContext context, Buckets buckets) {
        return new DirectRouting(DirectRouting.Choice.always(0), buckets);
    }
}

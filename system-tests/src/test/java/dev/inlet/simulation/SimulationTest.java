package dev.inlet.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final int SEEDS = 200;

    @Test
    void keepsItsPromisesUnderEveryKindOfFault() {
        Set<Fault> met = EnumSet.noneOf(Fault.class);
        for (long seed = 1; seed <= SEEDS; seed++) {
            Simulation.Result result = Simulation.run(seed);
            result.requirePass();
            met.addAll(result.faults().keySet());
        }

        assertThat(met).containsExactly(Fault.values());
    }

    @Test
    void aSeedReplaysStepForStep() {
        for (long seed = 1; seed <= 15; seed++) {
            assertThat(Simulation.run(seed).trace().lines())
                    .as("seed %d", seed)
                    .hasSizeGreaterThan(50)
                    .isEqualTo(Simulation.run(seed).trace().lines());
        }
    }
}

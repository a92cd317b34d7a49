package dev.keyloom.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class LatestTest {
    @Test
    void anErrorOnTheWorkerStillEndsTheWait() {
        var latest = new Latest(Threads.DIRECT);
        var failures = new ArrayList<RuntimeException>();
        latest.ask(
                () -> {
                    throw new OutOfMemoryError();
                },
                _ -> {},
                failures::add);
        assertThat(latest.isPending()).isFalse();
        assertThat(failures).singleElement().extracting(Throwable::getCause).isInstanceOf(OutOfMemoryError.class);
    }
}

package dev.keyloom.store.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.api.Test;

class BodiesTest {
    @Test
    void whenMemoryIsUsedUpTheReplyToAReadIsRefusedButNotThatToAWrite() throws Refusal {
        var bodies = new Bodies();
        for (int unread = 0; unread < 17; unread++) {
            bodies.new Lease().hold(Bodies.LARGEST, false);
        }

        assertThat(catchThrowableOfType(Refusal.class, () -> bodies.new Lease().hold(400_000, true))
                        .status())
                .isEqualTo(503);
    }
}

package dev.keyloom.cli;

import java.time.InstantSource;
import java.util.concurrent.CountDownLatch;

/**
 * What a process gives the command that it runs.
 *
 * @param stop ends a command that serves. An interrupt would not do, since it can close a sandbox's file
 */
public record Host(Keyloom.Window window, InstantSource clock, CountDownLatch stop) {
    public Host(Keyloom.Window window, InstantSource clock) {
        this(window, clock, new CountDownLatch(1));
    }
}

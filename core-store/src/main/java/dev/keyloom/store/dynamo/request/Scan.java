package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.error.DynamoException;

/** Reads a whole table or index in hash order, or one segment of it. */
public record Scan(Source source, int segment, int totalSegments, ReadOptions options) implements PagedRead {
    public static final int MAX_SEGMENTS = 1_000_000;

    public Scan {
        if (totalSegments < 1 || totalSegments > MAX_SEGMENTS) {
            throw DynamoException.constraint(
                    totalSegments, "totalSegments", "have value between 1 and " + MAX_SEGMENTS);
        }
        if (segment < 0 || segment >= totalSegments) {
            throw DynamoException.invalid(("The Segment parameter is zero-based and must be less than parameter"
                            + " TotalSegments: Segment: %d is not less than TotalSegments: %d")
                    .formatted(segment, totalSegments));
        }
    }

    public Scan(Source source) {
        this(source, 0, 1, ReadOptions.DEFAULT);
    }

    @Override
    public Scan with(ReadOptions other) {
        return new Scan(source, segment, totalSegments, other);
    }
}

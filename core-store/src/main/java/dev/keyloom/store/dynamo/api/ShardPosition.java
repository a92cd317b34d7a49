package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a stream's one shard, which a shard iterator stands for.
 *
 * @param after the sequence of the last change that was read
 */
record ShardPosition(Arns.StreamName stream, long after) {
    private static final Duration ITERATOR_LIFETIME = Duration.ofMinutes(15);
    private static final Pattern ITERATOR = Pattern.compile("(.+)\\|(\\d{1,18})\\|(\\d{1,18})");
    private static final Pattern SEQUENCE_NUMBER = Pattern.compile("100(\\d{18})");

    static String shardOf(Arns.StreamName stream) {
        return "shardId-%020d-%08x"
                .formatted(stream.created().toEpochMilli(), stream.table().hashCode());
    }

    /** The service's numbers have at least 21 digits, and clients compare them both as text and as numbers. */
    static String sequenceNumber(long sequence) {
        return "100%018d".formatted(sequence);
    }

    static long sequenceIn(String sequenceNumber) {
        Matcher digits = SEQUENCE_NUMBER.matcher(sequenceNumber);
        if (!digits.matches()) {
            throw DynamoException.invalid("Invalid SequenceNumber for the shard: " + sequenceNumber);
        }
        return Long.parseLong(digits.group(1));
    }

    static ShardPosition in(String iterator, Instant now) {
        Matcher parts = ITERATOR.matcher(iterator);
        if (!parts.matches()) {
            throw DynamoException.invalid("Invalid ShardIterator");
        }
        if (Instant.ofEpochMilli(Long.parseLong(parts.group(3)))
                .plus(ITERATOR_LIFETIME)
                .isBefore(now)) {
            throw new DynamoException(ErrorType.EXPIRED_ITERATOR, "Iterator expired");
        }
        return new ShardPosition(Arns.stream(parts.group(1)), Long.parseLong(parts.group(2)));
    }

    String iterator(Instant now) {
        return stream.arn() + "|" + after + "|" + now.toEpochMilli();
    }
}

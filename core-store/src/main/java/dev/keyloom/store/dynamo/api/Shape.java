package dev.keyloom.store.dynamo.api;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the service's API model allows a member to be. It is checked before anything looks at what the request means. */
sealed interface Shape {
    int UNBOUNDED = Integer.MAX_VALUE;
    Shape FLAG = new Flag();
    Shape TEXT = text(0, UNBOUNDED);

    /** An item, a key or one value, which are read later. */
    Shape ATTRIBUTES = structure("AttributeValue");

    record Flag() implements Shape {}

    record Text(int shortest, int longest, @Nullable Pattern syntax) implements Shape {}

    record Choice(List<String> words) implements Shape {}

    record Whole(long least, long most) implements Shape {}

    record ListOf(Shape element, int fewest, int most) implements Shape {}

    record MapOf(Shape value) implements Shape {}

    record Member(String name, Shape shape, boolean required) {}

    /** Members that it does not declare are passed over, as the service does. */
    record Structure(String name, List<Member> members) implements Shape {
        Structure required(String member, Shape shape) {
            return with(new Structure("", List.of(new Member(member, shape, true))));
        }

        Structure optional(String member, Shape shape) {
            return with(new Structure("", List.of(new Member(member, shape, false))));
        }

        Structure with(Structure more) {
            return new Structure(
                    name, Stream.concat(members.stream(), more.members.stream()).toList());
        }
    }

    static Structure structure(String name) {
        return new Structure(name, List.of());
    }

    /** A whole request, or some members that several share. */
    static Structure members() {
        return structure("");
    }

    static Shape text(int shortest, int longest) {
        return new Text(shortest, longest, null);
    }

    static Shape choice(String... words) {
        return new Choice(List.of(words));
    }

    static Shape whole(long least, long most) {
        return new Whole(least, most);
    }

    static Shape list(Shape element) {
        return list(element, 0, UNBOUNDED);
    }

    static Shape list(Shape element, int fewest, int most) {
        return new ListOf(element, fewest, most);
    }

    static Shape map(Shape value) {
        return new MapOf(value);
    }
}

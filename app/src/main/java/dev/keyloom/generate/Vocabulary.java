package dev.keyloom.generate;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.mapping.Mapping;
import java.util.List;

/** Where texts come from. */
interface Vocabulary {
    /** Only what the sample has, which is enough to tell sizes by and takes no time to load. */
    Vocabulary OF_SAMPLE = (_, _) -> List.of();

    /** Texts that suit a string attribute, or none if its name says nothing. */
    List<String> textsFor(Mapping mapping, Attribute attribute);
}

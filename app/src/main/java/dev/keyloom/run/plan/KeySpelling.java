package dev.keyloom.run.plan;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.KeyTemplate;
import java.util.List;
import java.util.Map;

/** Templates as they will be filled in: a literal by its value, and anything else by its name. */
record KeySpelling(Mapping mapping, Map<String, List<Term>> given) {
    String of(KeyTemplate template) {
        return template.parts().stream()
                .map(part -> switch (part) {
                    case KeyTemplate.Text(var text) -> text;
                    case KeyTemplate.Placeholder placeholder -> of(placeholder);
                })
                .collect(joining());
    }

    private String of(KeyTemplate.Placeholder placeholder) {
        List<Term> terms = mapping.require(placeholder.attribute())
                .constant()
                .<List<Term>>map(constant -> List.of(new Term.Literal(constant)))
                .orElseGet(() -> given.getOrDefault(placeholder.attribute(), List.of()));
        if (terms.size() == 1
                && terms.getFirst() instanceof Term.Literal(var value)
                && placeholder.format().render(value) instanceof String spelling) {
            return spelling;
        }
        String name = terms.size() != 1
                ? placeholder.attribute()
                : terms.getFirst() instanceof Term.Parameter(var parameter)
                        ? parameter
                        : terms.getFirst().text();
        return "{" + name + placeholder.format().suffix() + "}";
    }
}

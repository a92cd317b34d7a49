package dev.keyloom.run.plan;

import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.pattern.Step;
import java.util.List;

/**
 * The steps that serve an intent.
 *
 * @param requires what the parameters must meet for the steps to be sound
 * @param notes why these steps and no others, where that is not plain
 */
public record Derivation(List<Step> steps, Expression requires, List<String> notes) {}

/** Expression trees, their parser and their one evaluator. The API's expressions and PartiQL both compile to these. */
@NullMarked
package dev.keyloom.store.dynamo.expression;

import org.jspecify.annotations.NullMarked;

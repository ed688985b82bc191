/** The programs that make the shipped models and fit the zero-shot rule. */
@NullMarked
package io.github.stancekit.bench.recipe;

import org.jspecify.annotations.NullMarked;

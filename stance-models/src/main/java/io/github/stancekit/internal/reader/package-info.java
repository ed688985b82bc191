/** How a model with a token limit reads a longer text, by its passages. Not API. */
@NullMarked
package io.github.stancekit.internal.reader;

import org.jspecify.annotations.NullMarked;

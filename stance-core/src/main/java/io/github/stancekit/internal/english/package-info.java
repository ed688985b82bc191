/**
 * The words, endings and marks of English. The lists for running text are in {@code words.txt}, and
 * those for labels, answers and the language check are in their classes. Another language gets a
 * package beside this one. Not API.
 */
@NullMarked
package io.github.stancekit.internal.english;

import org.jspecify.annotations.NullMarked;

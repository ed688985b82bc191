/**
 * The built-in English parser: the tokens and sentences that it reads, a tagger and a beam search.
 * Nothing here is public API.
 */
@NullMarked
package io.github.stancekit.syntax.internal;

import org.jspecify.annotations.NullMarked;

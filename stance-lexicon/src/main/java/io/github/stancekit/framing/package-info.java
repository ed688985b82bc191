/**
 * Who is said to believe what. {@link io.github.stancekit.framing.OpinionFrameExtractor} finds
 * opinion frames, and marks the devices of a {@link io.github.stancekit.framing.FramingLexicon} in
 * them.
 *
 * <p>The hidden classes are the rules of English grammar that find a frame in a tree. Their word
 * lists are in core's {@code internal.english}.
 */
@NullMarked
package io.github.stancekit.framing;

import org.jspecify.annotations.NullMarked;

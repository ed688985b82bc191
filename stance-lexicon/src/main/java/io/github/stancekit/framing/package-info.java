/**
 * Who is said to believe what. {@link io.github.stancekit.framing.OpinionFrameExtractor} finds
 * opinion frames, and marks the devices of a {@link io.github.stancekit.framing.FramingLexicon} in
 * them.
 */
@NullMarked
package io.github.stancekit.framing;

import org.jspecify.annotations.NullMarked;

/** Readers in forms that are no longer made, kept so that their files answer as before. Not API. */
@NullMarked
package io.github.stancekit.evidence.internal.stored;

import org.jspecify.annotations.NullMarked;

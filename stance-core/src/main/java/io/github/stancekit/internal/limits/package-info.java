/** What bounds a job: sizes past which input is refused, batches and deadlines. Not API. */
@NullMarked
package io.github.stancekit.internal.limits;

import org.jspecify.annotations.NullMarked;

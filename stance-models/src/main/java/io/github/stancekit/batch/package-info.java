/** Predicting a whole file: in order, with bad rows set aside, and resuming after a kill. */
@NullMarked
package io.github.stancekit.batch;

import org.jspecify.annotations.NullMarked;

/**
 * What the shipped models do around their network: choose by language, pool passages with fitted
 * weights, and check numbers and copies. Saved models read these rules. Not API.
 */
@NullMarked
package io.github.stancekit.internal.shipped;

import org.jspecify.annotations.NullMarked;

/** Reading and writing files: whole or not at all, as JSON or as a page, and spooled. Not API. */
@NullMarked
package io.github.stancekit.internal.files;

import org.jspecify.annotations.NullMarked;

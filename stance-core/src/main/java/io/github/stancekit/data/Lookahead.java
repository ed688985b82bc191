package io.github.stancekit.data;

import io.github.stancekit.internal.files.Spool;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;

/** Lets a stream be read as far as it takes to judge it, and then again from the start. */
final class Lookahead extends Reader {
  private final Reader in;
  private final Spool seen = new Spool();
  private boolean looking = true;
  private long position;

  Lookahead(Reader in) {
    this.in = in;
  }

  /** Goes back to the start, once. */
  void rewind() {
    looking = false;
    position = 0;
  }

  /** Returns some of what has been read. */
  String part(long start, int length) throws IOException {
    return ByteBuffer.wrap(seen.from(2 * start).readNBytes(2 * length)).asCharBuffer().toString();
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (!looking && 2 * position < seen.size()) {
      String part = part(position, length);
      part.getChars(0, part.length(), buffer, offset);
      position += part.length();
      return part.length();
    }
    int count = in.read(buffer, offset, length);
    if (looking && count > 0) {
      ByteBuffer bytes = ByteBuffer.allocate(2 * count);
      bytes.asCharBuffer().put(buffer, offset, count);
      seen.write(bytes.array());
    }
    return count;
  }

  /** Leaves the stream open. */
  @Override
  public void close() throws IOException {
    seen.close();
  }
}

package io.github.stancekit.formats.internal;

import java.io.IOException;
import java.io.InputStream;

/** Turns the backslashes with which Spark escapes a quotation mark into the usual doubled mark. */
final class SparkCsv extends InputStream {
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int at;
  private int end;
  private boolean quoted;
  private int pending = -1;

  SparkCsv(InputStream in) {
    this.in = in;
  }

  /** Spark can be told to double the marks, so a part must show an escape that no other CSV has. */
  static boolean isOne(StoredFile file) throws IOException {
    if (!file.lastName().matches("part-\\d{5}.*\\.csv")) {
      return false;
    }
    try (SparkCsv bytes = new SparkCsv(file.bytes().get())) {
      boolean quoted = false;
      int before = -1;
      for (int c = bytes.raw(); c >= 0; c = bytes.raw()) {
        if (c == '"' && quoted && before == '\\') {
          c = bytes.raw();
          if (c >= 0 && "\",;\t|\r\n".indexOf(c) < 0) {
            return true;
          }
          quoted = false;
        }
        quoted ^= c == '"';
        before = c;
      }
      return false;
    }
  }

  private int raw() throws IOException {
    if (at == end) {
      at = 0;
      end = in.readNBytes(buffer, 0, buffer.length);
    }
    return at < end ? buffer[at++] & 0xFF : -1;
  }

  @Override
  public int read() throws IOException {
    int c = pending;
    pending = -1;
    if (c >= 0) {
      return c;
    }
    c = raw();
    if (c == '\\' && quoted) {
      int next = raw();
      pending = next == '\\' ? -1 : next;
      return next == '"' ? '"' : c;
    }
    quoted ^= c == '"';
    return c;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    for (int i = 0; i < length; i++) {
      int c = read();
      if (c < 0) {
        return i == 0 ? -1 : i;
      }
      into[offset + i] = (byte) c;
    }
    return length;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}

package io.github.stancekit.internal.files;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes set aside to be read again, from any place: the first in memory, the rest on disk. */
public final class Spool extends OutputStream {
  private static final int IN_MEMORY = 4 << 20;

  private byte[] head = new byte[1 << 10];
  private @Nullable FileChannel file;
  private OutputStream tail = OutputStream.nullOutputStream();
  private long size;

  public long size() {
    return size;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    int kept = (int) Math.max(0, Math.min(length, IN_MEMORY - size));
    if (kept > 0) {
      if (size + kept > head.length) {
        head = Arrays.copyOf(head, (int) Math.min(IN_MEMORY, 2 * (size + kept)));
      }
      System.arraycopy(bytes, offset, head, (int) size, kept);
    }
    if (kept < length && file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("stancekit-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
      tail = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
    }
    tail.write(bytes, offset + kept, length - kept);
    size += length;
  }

  /** Reads from a place on, with no buffer. Several streams may be open at once. */
  public InputStream from(long start) {
    return new InputStream() {
      private long at = start;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        if (at >= size) {
          return length == 0 ? 0 : -1;
        }
        int count;
        if (file == null || at < IN_MEMORY) {
          count = (int) Math.min(length, Math.min(size, IN_MEMORY) - at);
          System.arraycopy(head, (int) at, into, offset, count);
        } else {
          tail.flush();
          count = file.read(ByteBuffer.wrap(into, offset, length), at - IN_MEMORY);
        }
        at += count;
        return count;
      }
    };
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}

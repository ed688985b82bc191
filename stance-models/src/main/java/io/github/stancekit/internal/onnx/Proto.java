package io.github.stancekit.internal.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/**
 * A message of Protocol Buffers being written. ONNX needs only these three of its wire types, for
 * which the library and its generated classes would be two more jars.
 */
final class Proto {
  private static final int VARINT = 0;
  private static final int DELIMITED = 2;
  private static final int FIXED_32 = 5;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Proto integers(int field, long... values) {
    for (long value : values) {
      varint(field << 3 | VARINT);
      varint(value);
    }
    return this;
  }

  Proto real(int field, float value) {
    varint(field << 3 | FIXED_32);
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      out.write(Float.floatToIntBits(value) >>> shift);
    }
    return this;
  }

  Proto texts(int field, String... values) {
    for (String value : values) {
      delimited(field, value.getBytes(UTF_8));
    }
    return this;
  }

  Proto message(int field, Proto value) {
    delimited(field, value.bytes());
    return this;
  }

  byte[] bytes() {
    return out.toByteArray();
  }

  private void delimited(int field, byte[] bytes) {
    varint(field << 3 | DELIMITED);
    varint(bytes.length);
    out.writeBytes(bytes);
  }

  private void varint(long value) {
    long rest = value;
    for (; (rest >>> 7) != 0; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }
}

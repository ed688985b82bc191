package io.github.stancekit.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.internal.text.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A list of texts that takes little memory however long it grows. */
public final class SpooledTexts implements Closeable {
  private static final int PLACE_BYTES = Long.BYTES + Integer.BYTES;

  private final Spool texts = new Spool();
  private final Spool places = new Spool();

  public long size() {
    return places.size() / PLACE_BYTES;
  }

  public void add(String text) throws IOException {
    byte[] bytes = Texts.wellFormed(text).getBytes(UTF_8);
    places.write(
        ByteBuffer.allocate(PLACE_BYTES).putLong(texts.size()).putInt(bytes.length).array());
    texts.write(bytes);
  }

  public String get(long index) throws IOException {
    if (index < 0 || index >= size()) {
      throw new IOException("there is no text " + index);
    }
    ByteBuffer place = ByteBuffer.wrap(places.from(index * PLACE_BYTES).readNBytes(PLACE_BYTES));
    return new String(texts.from(place.getLong()).readNBytes(place.getInt()), UTF_8);
  }

  @Override
  public void close() throws IOException {
    try (places) {
      texts.close();
    }
  }
}

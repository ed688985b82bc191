package io.github.stancekit.formats.internal;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.github.stancekit.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet's own factory needs Hadoop for gzip, and fails on the LZ4 that fastparquet writes. */
record ParquetCodecs(CompressionCodecName codec)
    implements CompressionCodecFactory, CompressionCodecFactory.BytesInputDecompressor {
  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
    return new ParquetCodecs(name);
  }

  @Override
  public BytesInput decompress(BytesInput bytes, int size) throws IOException {
    if (size > Runtime.getRuntime().maxMemory() / 3) {
      throw new BadInputException(
          "a page of it takes more than a third of the heap; write smaller pages, or give Java more memory");
    }
    byte[] packed = IOUtils.toByteArray(bytes.toInputStream(), bytes.size());
    return BytesInput.from(size == 0 ? new byte[0] : unpack(packed, size));
  }

  @Override
  public void decompress(ByteBuffer in, int length, ByteBuffer out, int size) {
    throw new UnsupportedOperationException("only encrypted files are unpacked off the heap");
  }

  private byte[] unpack(byte[] packed, int size) throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> packed;
      case SNAPPY -> block(new SnappyDecompressor(), packed, size);
      case ZSTD -> Zstd.decompress(packed, size);
      case GZIP -> IOUtils.toByteArray(new GZIPInputStream(new ByteArrayInputStream(packed)), size);
      // Hadoop frames its blocks, starting with their size. fastparquet writes a bare one.
      case LZ4, LZ4_RAW ->
          codec == CompressionCodecName.LZ4 && packed[0] >>> 4 == 0
              ? IOUtils.toByteArray(
                  new Lz4HadoopStreams().createInputStream(new ByteArrayInputStream(packed)), size)
              : block(new Lz4Decompressor(), packed, size);
      default ->
          throw new BadInputException(
              "it is packed with " + codec + "; write it with snappy, zstd, gzip or lz4");
    };
  }

  private static byte[] block(Decompressor decompressor, byte[] packed, int size)
      throws IOException {
    byte[] bytes = new byte[size];
    if (decompressor.decompress(packed, 0, packed.length, bytes, 0, size) != size) {
      throw new IOException("a page is not the size that it says");
    }
    return bytes;
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName name) {
    throw new UnsupportedOperationException("it only reads");
  }

  @Override
  public void release() {}
}

package io.github.stancekit.internal.estimation;

import io.github.stancekit.internal.files.Hashes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;

/**
 * The {@code draw} cell of a sheet. It carries the design from the draw to the estimate, and shows
 * whether the id or the chance beside it has changed. It is scrambled by the id, so that a labeller
 * cannot see which rows share a stratum, and with it the model's answer.
 *
 * <p>The cell is {@code d} and a number in base 36. From its highest bits, that holds 40 of the
 * id's hash, 20 of the chance's, and then 20 each for the stratum, its size and the unit.
 */
public final class DrawCode {
  /** The most rows that one sheet can describe. */
  public static final int MAX_ROWS = 1_000_000;

  private static final int FIELD = 20;
  private static final int DESIGN = 3 * FIELD;
  private static final MathContext DIGITS = new MathContext(6);

  private final BigInteger bits;

  private DrawCode(BigInteger bits) {
    this.bits = bits;
  }

  /**
   * Makes a row's code.
   *
   * @param drawn how many rows, or clusters, were drawn from the stratum
   * @param unit the number of the row's cluster from 1, or 0 if rows were drawn singly
   */
  public static DrawCode of(String id, double inclusion, int stratum, int drawn, int unit) {
    long idHash = idHash(id);
    long design = ((long) stratum << (2 * FIELD)) | ((long) drawn << FIELD) | unit;
    return new DrawCode(
        BigInteger.valueOf((idHash << FIELD) | check(idHash, inclusion))
            .shiftLeft(DESIGN)
            .or(BigInteger.valueOf(design ^ hash("design " + idHash, DESIGN))));
  }

  static Optional<DrawCode> parse(String cell) {
    String code = cell.toLowerCase(Locale.ROOT);
    return code.matches("d[0-9a-z]{16,24}")
        ? Optional.of(new DrawCode(new BigInteger(code.substring(1), 36)))
        : Optional.empty();
  }

  static long idHash(String id) {
    return hash(id, 2 * FIELD);
  }

  long idHash() {
    return bits.shiftRight(DESIGN + FIELD).longValue();
  }

  boolean fits(double inclusion) {
    return field(bits.shiftRight(DESIGN).longValue()) == check(idHash(), inclusion);
  }

  int stratum() {
    return field(design() >> (2 * FIELD));
  }

  int drawn() {
    return field(design() >> FIELD);
  }

  int unit() {
    return field(design());
  }

  private long design() {
    return bits.longValue() ^ hash("design " + idHash(), DESIGN);
  }

  private static int field(long bits) {
    return (int) (bits & ((1 << FIELD) - 1));
  }

  /** A sheet gives six digits, which any spreadsheet keeps. */
  private static long check(long idHash, double inclusion) {
    BigDecimal digits = BigDecimal.valueOf(inclusion).round(DIGITS).stripTrailingZeros();
    return hash(idHash + " " + digits.toPlainString(), FIELD);
  }

  /** Returns up to 60 bits that depend on nothing but the text. */
  public static long hash(String text, int bits) {
    return new BigInteger(Hashes.sha256(text), 16).shiftRight(256 - bits).longValue();
  }

  @Override
  public String toString() {
    return "d" + bits.toString(36);
  }
}

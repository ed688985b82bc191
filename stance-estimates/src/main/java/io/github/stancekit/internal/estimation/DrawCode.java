package io.github.stancekit.internal.estimation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code draw} cell of a sheet. It carries the design from the draw to the estimate, and shows
 * whether the id or the chance beside it has changed. It is scrambled by the id, so that a labeller
 * cannot see which rows share a stratum, and with it the model's answer.
 *
 * <p>The cell is {@code d} and a number in base 36. From its highest bits, that holds 40 of the
 * id's hash, 20 of the chance's, and then 20 each for the stratum, its size and the unit. After a
 * hyphen comes a second number, with 6 bits for the round, 30 for the rows drawn from, and 20 each
 * for the number of strata, the unit's place on the sheet and the text's hash. Sheets of version
 * 0.1 lack it.
 */
public final class DrawCode {
  /** The most rows that one sheet can describe. */
  public static final int MAX_ROWS = 1_000_000;

  private static final int FIELD = 20;
  private static final int DESIGN = 3 * FIELD;
  private static final MathContext DIGITS = new MathContext(6);

  private static final Pattern CELL = Pattern.compile("d([0-9a-z]{16,24})(?:-([0-9a-z]{1,19}))?");

  /**
   * What all the rows of one draw share.
   *
   * @param number how many rounds came before it
   * @param rows how many rows it was drawn from
   */
  public record Round(int number, int rows, int strata) {
    /** The most rounds that one sample can have. */
    public static final int LIMIT = 64;
  }

  private final BigInteger bits;
  private final @Nullable BigInteger more;
  private final long design;

  private DrawCode(BigInteger bits, @Nullable BigInteger more) {
    this.bits = bits;
    this.more = more;
    design = bits.longValue() ^ hash("design " + idHash(), DESIGN);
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
            .or(BigInteger.valueOf(design ^ hash("design " + idHash, DESIGN))),
        null);
  }

  /**
   * Adds the round, and the row's text.
   *
   * @param place where the row, or its cluster, stands on the sheet, from 1
   */
  public DrawCode in(Round round, int place, String text) {
    long low =
        ((long) round.strata << (2 * FIELD)) | ((long) place << FIELD) | SheetTexts.hash(text);
    return new DrawCode(
        bits,
        BigInteger.valueOf(((long) round.number << 30) | round.rows)
            .shiftLeft(DESIGN)
            .or(BigInteger.valueOf(low)));
  }

  static Optional<DrawCode> parse(String cell) {
    Matcher code = CELL.matcher(cell.toLowerCase(Locale.ROOT));
    return code.matches()
        ? Optional.of(
            new DrawCode(
                new BigInteger(code.group(1), 36),
                code.group(2) == null ? null : new BigInteger(code.group(2), 36)))
        : Optional.empty();
  }

  Optional<Round> round() {
    return Optional.ofNullable(more)
        .map(
            all -> {
              long high = all.shiftRight(DESIGN).longValue();
              return new Round(
                  (int) (high >> 30) % Round.LIMIT,
                  (int) (high & ((1 << 30) - 1)),
                  field(all.longValue() >> (2 * FIELD)));
            });
  }

  /** Returns 0 if the place is not known. */
  int place() {
    return more == null ? 0 : field(more.longValue() >> FIELD);
  }

  /** Returns 0 if the text is not known. */
  int textHash() {
    return more == null ? 0 : field(more.longValue());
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
    return field(design >> (2 * FIELD));
  }

  int drawn() {
    return field(design >> FIELD);
  }

  int unit() {
    return field(design);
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
    return Longs.fromByteArray(Hashing.sha256().hashString(text, UTF_8).asBytes())
        >>> (Long.SIZE - bits);
  }

  @Override
  public String toString() {
    return "d" + bits.toString(36) + (more == null ? "" : "-" + more.toString(36));
  }
}

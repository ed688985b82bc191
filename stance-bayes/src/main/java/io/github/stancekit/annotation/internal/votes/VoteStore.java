package io.github.stancekit.annotation.internal.votes;

import io.github.stancekit.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Votes as they are gathered. It refuses more than the limit, or than the heap could index. */
public final class VoteStore {
  public static final int ITEM = 0;
  public static final int WORKER = 1;
  public static final int LABEL = 2;
  public static final int ROW = 3;

  private static final int LIMIT = 20_000_000;
  private static final int FIELDS = 4;
  private static final int CHUNK = 256;

  /** The least that a vote, and an id besides its characters, take while votes are indexed. */
  private static final int VOTE_BYTES = 48;

  private static final int ID_BYTES = 150;

  /** In chunks, as one array would need three times the room each time that it grew. */
  private final List<int[]> chunks = new ArrayList<>();

  private final long room = Runtime.getRuntime().maxMemory() / 4 * 3;
  private long bytes;
  private int size;

  public void add(int item, int worker, int label, int row) {
    bytes += VOTE_BYTES;
    if (size == LIMIT) {
      throw new BadInputException(
          "there are more than the limit of " + LIMIT + " votes; split them by item");
    } else if (bytes > room) {
      throw new BadInputException(
          "there are more votes than the limit of "
              + size
              + " that fits Java's heap; split them by item or, for up to "
              + LIMIT
              + ", give Java more memory, as in STANCE_JAVA_OPTS=-Xmx8g");
    }
    if (size % CHUNK == 0) {
      chunks.add(new int[CHUNK * FIELDS]);
    }
    int[] chunk = chunks.get(size / CHUNK);
    int at = size++ % CHUNK * FIELDS;
    chunk[at + ITEM] = item;
    chunk[at + WORKER] = worker;
    chunk[at + LABEL] = label;
    chunk[at + ROW] = row;
  }

  /** Counts the room that a new item's or worker's id takes. */
  public void reserve(String id) {
    bytes += ID_BYTES + id.length();
  }

  public int get(int vote, int field) {
    return chunks.get(vote / CHUNK)[vote % CHUNK * FIELDS + field];
  }

  public int size() {
    return size;
  }
}

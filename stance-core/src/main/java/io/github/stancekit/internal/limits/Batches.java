package io.github.stancekit.internal.limits;

import com.google.common.collect.AbstractIterator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Lazy, ordered batching of a stream. */
public final class Batches {
  private Batches() {}

  /**
   * Applies {@code work} to runs of up to {@code size} items, as the result is consumed. A failure
   * of the source is thrown only after the results for the items before it.
   */
  public static <T, R> Stream<R> map(Stream<T> source, int size, Function<List<T>, List<R>> work) {
    Iterator<T> items = source.iterator();
    return stream(
            new AbstractIterator<R>() {
              private Iterator<R> ready = Collections.emptyIterator();
              private @Nullable RuntimeException failure;

              @Override
              protected @Nullable R computeNext() {
                while (!ready.hasNext()) {
                  List<T> batch = take();
                  if (batch.isEmpty()) {
                    if (failure != null) {
                      throw failure;
                    }
                    return endOfData();
                  }
                  ready = work.apply(batch).iterator();
                }
                return ready.next();
              }

              private List<T> take() {
                List<T> batch = new ArrayList<>();
                try {
                  while (failure == null && batch.size() < size && items.hasNext()) {
                    batch.add(items.next());
                  }
                } catch (RuntimeException e) {
                  failure = e;
                }
                return batch;
              }
            })
        .onClose(source::close);
  }

  public static <T> Stream<T> stream(Iterator<T> items) {
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false);
  }
}

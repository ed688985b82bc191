package io.github.stancekit.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The way of taking turns on a file system that has no locks. */
@Timeout(60)
class DownloadLockTest {
  @TempDir Path folder;
  private final List<String> steps = new CopyOnWriteArrayList<>();

  @Test
  void aHolderThatLivesIsWaitedForPastThePatience() throws Exception {
    Path marker = folder.resolve("held");
    Duration patience = Duration.ofMillis(1500);
    FutureTask<Boolean> second =
        new FutureTask<>(
            () -> {
              DownloadLock.holdingMarker(marker, patience, () -> steps.add("second"));
              return true;
            });
    DownloadLock.holdingMarker(
        marker,
        patience,
        () -> {
          new Thread(second).start();
          Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
          steps.add("first");
        });
    second.get();
    assertThat(steps).containsExactly("first", "second");
    assertThat(marker).doesNotExist();
  }

  @Test
  void neitherAKillNorAFailureKeepsTheTurn() throws IOException {
    Path marker = Files.writeString(folder.resolve("held"), "123");
    assertThatThrownBy(
            () ->
                DownloadLock.holdingMarker(
                    marker,
                    Duration.ofMillis(50),
                    () -> {
                      throw new IOException("broke off");
                    }))
        .hasMessage("broke off");
    assertThat(marker).doesNotExist();
  }
}

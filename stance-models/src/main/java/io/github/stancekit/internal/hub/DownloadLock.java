package io.github.stancekit.internal.hub;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.github.stancekit.internal.runtime.Workers;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.function.IORunnable;
import org.slf4j.LoggerFactory;

/** Lets one thread of one process at a time fill a file of the cache. */
final class DownloadLock {
  /** How long a marker stays unchanged before its process is taken to have been killed. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final int BEATS = 10;

  /** A file lock is held by the process, so its threads take turns first. */
  private static final Map<Path, ReentrantLock> THREADS = new ConcurrentHashMap<>();

  private DownloadLock() {}

  static void holding(Path lock, IORunnable work) throws IOException {
    ReentrantLock threads = THREADS.computeIfAbsent(lock, path -> new ReentrantLock());
    threads.lock();
    try (FileChannel processes =
        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (locks(processes)) {
        work.run();
      } else {
        holdingMarker(lock.resolveSibling(lock.getFileName() + ".held"), PATIENCE, work);
      }
    } finally {
      threads.unlock();
    }
  }

  /** Lustre, NFS and SMB are often mounted without locks. */
  private static boolean locks(FileChannel channel) {
    try {
      return channel.lock().isValid();
    } catch (IOException | UnsupportedOperationException e) {
      Workers.checkInterrupt();
      return false;
    }
  }

  /**
   * Takes turns by creating a file, which its holder keeps rewriting. Others watch its content, as
   * machines' clocks differ and NFS caches a file's times.
   */
  static void holdingMarker(Path marker, Duration patience, IORunnable work) throws IOException {
    create(marker, patience);
    ScheduledExecutorService heart =
        Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setNameFormat("stancekit-lock").setDaemon(true).build());
    Future<?> beats =
        heart.scheduleWithFixedDelay(
            () -> beat(marker), 0, patience.toNanos() / BEATS, TimeUnit.NANOSECONDS);
    try {
      work.run();
    } finally {
      beats.cancel(false);
      heart.shutdown();
      Files.deleteIfExists(marker);
    }
  }

  private static void create(Path marker, Duration patience) throws IOException {
    String seen = "";
    long since = System.nanoTime();
    while (true) {
      try {
        Files.createFile(marker);
        return;
      } catch (FileAlreadyExistsException held) {
        String now = read(marker);
        if (!now.equals(seen)) {
          seen = now;
          since = System.nanoTime();
        } else if (System.nanoTime() - since > patience.toNanos()) {
          Files.deleteIfExists(marker);
          since = System.nanoTime();
          continue;
        }
      }
      LockSupport.parkNanos(patience.toNanos() / BEATS / BEATS);
      Workers.checkInterrupt();
    }
  }

  private static String read(Path marker) throws IOException {
    try {
      return Files.readString(marker);
    } catch (NoSuchFileException released) {
      return "";
    }
  }

  private static void beat(Path marker) {
    try {
      Files.writeString(marker, Long.toString(System.nanoTime()), StandardOpenOption.WRITE);
    } catch (IOException e) {
      LoggerFactory.getLogger(DownloadLock.class).debug("cannot rewrite {}", marker, e);
    }
  }
}

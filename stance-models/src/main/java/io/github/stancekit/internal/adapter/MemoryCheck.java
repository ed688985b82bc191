package io.github.stancekit.internal.adapter;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.serving.Precision;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Refuses the large base where it cannot fit, before it is fetched. Its memory is native, so the
 * system would otherwise kill the process without a word.
 */
final class MemoryCheck {
  private static final long INT8_MEGABYTES = 1200;
  private static final long FP32_MEGABYTES = 2500;

  private MemoryCheck() {}

  static void require(String base, Precision precision) {
    require(base, precision, MemoryCheck::totalMegabytes);
  }

  static void require(String base, Precision precision, LongSupplier megabytes) {
    long needed = precision == Precision.FP32 ? FP32_MEGABYTES : INT8_MEGABYTES;
    if (base.startsWith(PinnedModels.LARGE.repository()) && megabytes.getAsLong() < needed) {
      throw new BadInputException(
          "the large model needs "
              + needed
              + " MB of memory, and this machine or container has "
              + megabytes.getAsLong()
              + "; give it more, or use a smaller one (option model default)");
    }
  }

  /** In a container this is its limit. A JVM that does not say is taken to have enough. */
  static long totalMegabytes() {
    try {
      ObjectName system = new ObjectName(ManagementFactory.OPERATING_SYSTEM_MXBEAN_NAME);
      return ManagementFactory.getPlatformMBeanServer().getAttribute(system, "TotalMemorySize")
              instanceof Long bytes
          ? bytes >> 20
          : Long.MAX_VALUE;
    } catch (JMException e) {
      return Long.MAX_VALUE;
    }
  }
}

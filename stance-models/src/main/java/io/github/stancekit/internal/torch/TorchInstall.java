package io.github.stancekit.internal.torch;

import io.github.stancekit.BadInputException;
import io.github.stancekit.serving.Device;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Tells which build of PyTorch is installed. It names no class of DJL, which a program that only
 * predicts does not have, so it is asked before any other class of this package loads.
 */
public final class TorchInstall {
  /** {@code scripts/check-gpu-route} checks that these resolve. */
  static final String CUDA_CURE =
      "replace PyTorch's jars by ai.djl:api:0.33.0, ai.djl.pytorch:pytorch-engine:0.33.0,"
          + " ai.djl.pytorch:pytorch-jni:2.5.1-0.33.0 and ai.djl.pytorch:pytorch-native-cu124:2.5.1"
          + " with your platform's classifier, and install a CUDA driver and libcudart 12.4 or"
          + " later, or use the CPU";

  private TorchInstall() {}

  /**
   * Tells whether prediction on this device goes through PyTorch. It does not load it needlessly.
   */
  public static boolean serves(Device device) {
    if (device.equals(Device.AUTO)) {
      return hasCudaBuild() && Torch.gpus() > 0;
    }
    if (device.equals(Device.CPU)) {
      return false;
    }
    require(device);
    return true;
  }

  /** Refuses a device whose build of PyTorch is missing. */
  public static void require(Device device) {
    if (device.gpuIndex().isPresent() && !hasCudaBuild()) {
      throw new BadInputException(
          "there is no GPU "
              + device.gpuIndex().getAsInt()
              + " to use, as a CUDA build of PyTorch is missing; "
              + CUDA_CURE);
    }
    if (!hasEngine() || !hasNatives("")) {
      throw new BadInputException(
          "training a transformer needs PyTorch; add the dependencies ai.djl.pytorch:pytorch-engine, pytorch-jni and pytorch-native-cpu with your platform's classifier");
    }
  }

  static boolean hasCudaBuild() {
    return hasEngine() && hasNatives("cu");
  }

  private static boolean hasEngine() {
    ClassLoader loader = TorchInstall.class.getClassLoader();
    return loader.getResource("ai/djl/pytorch/engine/PtEngine.class") != null
        && loader.getResource("jnilib/pytorch.properties") != null;
  }

  /** Looks at the native jars' own descriptions for a flavour, such as "cu124", with this start. */
  private static boolean hasNatives(String flavour) {
    if (setting("PYTORCH_LIBRARY_PATH") != null) {
      return Objects.requireNonNullElse(setting("PYTORCH_FLAVOR"), "cpu").startsWith(flavour);
    }
    try {
      for (URL description :
          Collections.list(
              TorchInstall.class.getClassLoader().getResources("native/lib/pytorch.properties"))) {
        Properties properties = new Properties();
        try (InputStream in = description.openStream()) {
          properties.load(in);
        }
        if (properties.getProperty("flavor", "").startsWith(flavour)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As in DJL, the environment comes before a system property. */
  private static @Nullable String setting(String name) {
    return System.getenv().getOrDefault(name, System.getProperty(name));
  }
}

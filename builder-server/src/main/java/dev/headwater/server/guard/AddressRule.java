package dev.headwater.server.guard;

import com.google.common.net.InetAddresses;
import dev.headwater.failure.Failure;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Which addresses a shared server's runs may connect to: the public ones, and those allowed. */
public final class AddressRule {
  private static final List<Subnet> NOT_PUBLIC =
      subnets(
          "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 2001::/32 fc00::/7 fe80::/9 ff00::/8");
  private static final Subnet NAT64 = Subnet.parse("64:ff9b::/96");
  private static final Subnet MAPPED = new Subnet(new BigInteger("ffff00000000", 16), 128, 96);
  private static final Subnet SIX_TO_FOUR = Subnet.parse("2002::/16");

  private final Set<String> hosts = new HashSet<>();
  private final List<Subnet> subnets = new ArrayList<>();

  /** Takes host names, addresses and subnets such as {@code 10.1.0.0/16}. */
  public AddressRule(List<String> allowed) {
    for (String target : allowed) {
      if (!target.matches("(?![0-9.]+$)[A-Za-z0-9._-]+")) {
        subnets.add(Subnet.parse(target));
      } else {
        hosts.add(target.toLowerCase(Locale.ROOT));
      }
    }
  }

  public boolean allowsByName(String host) {
    return hosts.contains(host.toLowerCase(Locale.ROOT));
  }

  public boolean allows(String host, InetAddress address) {
    byte[] bytes = reachedBy(address.getAddress());
    return allowsByName(host)
        || subnets.stream().anyMatch(subnet -> subnet.contains(bytes))
        || NOT_PUBLIC.stream().noneMatch(subnet -> subnet.contains(bytes));
  }

  /** Some IPv6 addresses are only a way to an IPv4 one. */
  private static byte[] reachedBy(byte[] address) {
    if (NAT64.contains(address) || MAPPED.contains(address)) {
      return Arrays.copyOfRange(address, 12, 16);
    }
    return SIX_TO_FOUR.contains(address) ? Arrays.copyOfRange(address, 2, 6) : address;
  }

  private static List<Subnet> subnets(String texts) {
    return Arrays.stream(texts.split(" ", -1)).map(Subnet::parse).toList();
  }

  private record Subnet(BigInteger base, int bits, int prefix) {
    static Subnet parse(String text) {
      String[] parts = text.split("/", 2);
      try {
        byte[] bytes = InetAddresses.forString(parts[0]).getAddress();
        int bits = bytes.length * 8;
        int prefix = parts.length == 1 ? bits : Integer.parseInt(parts[1]);
        return new Subnet(new BigInteger(1, bytes), bits, Objects.checkIndex(prefix, bits + 1));
      } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
        throw Failure.config(
            null,
            "--allow takes a host name, an address or a subnet such as 10.1.0.0/16, not \""
                + text
                + "\"");
      }
    }

    boolean contains(byte[] address) {
      return address.length * 8 == bits
          && new BigInteger(1, address).xor(base).shiftRight(bits - prefix).signum() == 0;
    }
  }
}

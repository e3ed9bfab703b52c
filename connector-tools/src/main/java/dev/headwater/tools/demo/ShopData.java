package dev.headwater.tools.demo;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The shop's rows: the same at every start, but for their dates, which end shortly before it. */
final class ShopData {
  static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  static final int NEW_ORDERS = 3;
  static final int LATE_ORDERS = 2;

  private static final int FIRST_ORDERS = 120;
  private static final Duration BETWEEN_ORDERS = Duration.ofHours(6);
  private static final Duration LATENESS = Duration.ofMinutes(15);
  private static final List<String> TEAS =
      List.of(
          "Assam", "Sencha", "Oolong", "Rooibos", "Jasmine", "Darjeeling", "Chamomile", "Matcha");
  private static final List<String> PACKS = List.of("tin", "pouch", "sampler");
  private static final List<String> PLACES =
      List.of("Harbour", "Orchard", "Summit", "Canal", "Meadow", "Lantern", "Juniper");
  private static final List<String> TRADES = List.of("Café", "Books", "Hotel", "Bakery", "Studio");
  private static final List<String> COUNTRIES = List.of("DE", "FR", "IE", "NL", "PT");
  private static final List<String> STATUSES = List.of("paid", "shipped", "delivered", "refunded");
  private static final List<String> VERDICTS =
      List.of("Too faint.", "Fine with milk.", "Good value.", "Will reorder.", "Our best seller.");

  record Entity(long id, Instant updatedAt, ObjectNode fields) {}

  record Product(Entity row, String sku, long cents, List<Entity> reviews) {}

  private final Random random = new Random(1);
  private final List<Product> products = new ArrayList<>();
  private final List<Entity> customers = new ArrayList<>();
  private final List<Entity> orders = new ArrayList<>();
  private long lastId = 7_310_000_000_000_000_001L;

  ShopData() {
    Instant now = now();
    TEAS.forEach(tea -> PACKS.forEach(pack -> addProduct(tea, pack, now)));
    PLACES.forEach(place -> TRADES.forEach(trade -> addCustomer(place + " " + trade, now)));
    for (int age = FIRST_ORDERS; age > 0; age--) {
      addOrder(now.minus(BETWEEN_ORDERS.multipliedBy(age)).plusSeconds(random.nextInt(7200)));
    }
  }

  List<Product> products() {
    return products;
  }

  List<Entity> customers() {
    return customers;
  }

  /** Oldest first. */
  synchronized List<Entity> orders() {
    return orders.stream()
        .sorted(Comparator.comparing(Entity::updatedAt).thenComparingLong(Entity::id))
        .toList();
  }

  synchronized void letTimePass() {
    Instant newest = orders().get(orders.size() - 1).updatedAt();
    for (int late = LATE_ORDERS; late > 0; late--) {
      addOrder(newest.minus(LATENESS.multipliedBy(late)));
    }
    for (int added = 0; added < NEW_ORDERS; added++) {
      addOrder(now());
    }
  }

  private void addProduct(String tea, String pack, Instant now) {
    long id = nextId();
    String sku = (tea + "-" + pack).toUpperCase(Locale.ROOT);
    long cents = 450 + 50L * random.nextInt(40);
    ObjectNode fields =
        JSON.objectNode()
            .put("id", id)
            .put("sku", sku)
            .put("name", tea + " " + pack)
            .put("price", money(cents))
            .put("in_stock", random.nextInt(6) > 0)
            .putPOJO("tags", List.of("tea", pack));
    List<Entity> reviews = new ArrayList<>();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      reviews.add(review(now));
    }
    products.add(new Product(row(id, fields, withinAMonthOf(now)), sku, cents, reviews));
  }

  private Entity review(Instant now) {
    long id = nextId();
    int rating = 1 + random.nextInt(VERDICTS.size());
    ObjectNode fields =
        JSON.objectNode()
            .put("id", id)
            .put("handle", "@" + pick(PLACES).toLowerCase(Locale.ROOT) + random.nextInt(100))
            .put("rating", rating)
            .put("text", VERDICTS.get(rating - 1));
    return row(id, fields, withinAMonthOf(now));
  }

  private void addCustomer(String company, Instant now) {
    long id = nextId();
    ObjectNode fields =
        JSON.objectNode()
            .put("id", id)
            .put("company", company)
            .put("country", pick(COUNTRIES))
            .put("credit_limit", random.nextInt(4) == 0 ? null : money(50_000L * (1 + id % 7)));
    customers.add(row(id, fields, withinAMonthOf(now)));
  }

  private void addOrder(Instant updatedAt) {
    long id = nextId();
    Product product = pick(products);
    int quantity = 1 + random.nextInt(6);
    ObjectNode fields =
        JSON.objectNode()
            .put("id", id)
            .put("customer_id", pick(customers).id())
            .put("status", pick(STATUSES))
            .putPOJO("item", JSON.objectNode().put("sku", product.sku()).put("quantity", quantity))
            .put("total", money(product.cents() * quantity));
    orders.add(row(id, fields, updatedAt));
  }

  private static Entity row(long id, ObjectNode fields, Instant updatedAt) {
    return new Entity(id, updatedAt, fields.put("updated_at", updatedAt.toString()));
  }

  private static BigDecimal money(long cents) {
    return BigDecimal.valueOf(cents, 2);
  }

  // Neighbours differ by less than a double can tell apart, so a reader that rounds merges them.
  private long nextId() {
    lastId += 1 + random.nextInt(99);
    return lastId;
  }

  private Instant withinAMonthOf(Instant now) {
    return now.minusSeconds(random.nextLong(Duration.ofDays(30).toSeconds()));
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

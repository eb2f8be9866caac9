table: shop.orders
comment: One row for each order.
columns:
  - {name: order_id, type: BIGINT NOT NULL}
  - {name: placed_at, type: TIMESTAMP(6)}
  - {name: day, type: DATE NOT NULL, from: date(placed_at)}
  - {name: customer, type: STRING}
  - {name: status, type: STRING, default: new}
  - {name: amount, type: "DECIMAL(12, 2)", renamed-from: total}
  - {name: tags, type: ARRAY<STRING>, default: "[]", comment: Free labels.}
primary-key: [day, order_id]
partition-by: [day]
options:
  bucket: 4

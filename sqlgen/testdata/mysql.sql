-- Create
CREATE TABLE `web`.`visitors` (
  `user` VARCHAR(768) NOT NULL,
  `clicks` BIGINT NOT NULL,
  PRIMARY KEY (`user`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;

-- Create, with every kind and no key
CREATE TABLE `every_kind` (
  `bool` BOOLEAN NOT NULL,
  `int16` SMALLINT NOT NULL,
  `int32` INT NOT NULL,
  `int64` BIGINT NOT NULL,
  `uint64` BIGINT UNSIGNED NOT NULL,
  `float32` DOUBLE NOT NULL,
  `float64` DOUBLE NOT NULL,
  `decimal` DECIMAL(65,30) NOT NULL,
  `string` LONGTEXT NOT NULL,
  `bytes` LONGBLOB NOT NULL,
  `time` DATETIME(6) NOT NULL,
  `date` DATE NOT NULL,
  `json` JSON NOT NULL,
  `uuid` CHAR(36) NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;

-- Create, with columns that the database fills
CREATE TABLE `tickets` (
  `id` BIGINT UNSIGNED NOT NULL AUTO_INCREMENT UNIQUE,
  `created` DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `state` LONGTEXT NOT NULL DEFAULT ('new'),
  `owner` LONGTEXT,
  `title` VARCHAR(768) NOT NULL,
  `price` decimal(12,2),
  PRIMARY KEY (`title`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;

-- Create, with an identity as the key
CREATE TABLE `events` (
  `id` BIGINT NOT NULL AUTO_INCREMENT,
  `what` LONGTEXT NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;

-- Create, with a key of four columns
CREATE TABLE `all_key` (
  `a` VARCHAR(365) NOT NULL,
  `b` VARBINARY(1460) NOT NULL,
  `c` CHAR(36) NOT NULL,
  `d` DATE NOT NULL,
  PRIMARY KEY (`a`, `b`, `c`, `d`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;

-- Create, with hostile names
CREATE TABLE `a.b`.`x"; DROP TABLE ``y``; --` (
  `?$1` INT NOT NULL,
  `it's\` BOOLEAN NOT NULL,
  PRIMARY KEY (`?$1`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;

-- CreateKeyLast
CREATE TABLE `web`.`visitors` (
  `user` VARCHAR(768) NOT NULL,
  `clicks` BIGINT NOT NULL,
  PRIMARY KEY (`user`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;

-- Drop
DROP TABLE IF EXISTS `web`.`visitors`;

-- Insert
INSERT INTO `web`.`visitors` (`user`, `clicks`) VALUES (?, ?);

-- Insert, three rows less the columns that the database fills
INSERT INTO `tickets` (`title`, `price`) VALUES (?, ?), (?, ?), (?, ?);

-- InsertByPosition
INSERT INTO `web`.`visitors` VALUES (?, ?), (?, ?);

-- InsertFrom
INSERT INTO `web`.`visitors` (`user`, `clicks`) SELECT `user`, `clicks` FROM `staged`;

-- Upsert
INSERT INTO `web`.`visitors` (`user`, `clicks`) VALUES (?, ?), (?, ?) ON DUPLICATE KEY UPDATE `web`.`visitors`.`user` = IF(CAST(`web`.`visitors`.`user` AS BINARY) = CAST(VALUES(`user`) AS BINARY), `web`.`visitors`.`user`, NULL), `web`.`visitors`.`clicks` = VALUES(`clicks`);

-- Upsert, all key
INSERT INTO `all_key` (`a`, `b`, `c`, `d`) VALUES (?, ?, ?, ?) ON DUPLICATE KEY UPDATE `all_key`.`a` = IF(CAST(`all_key`.`a` AS BINARY) = CAST(VALUES(`a`) AS BINARY), `all_key`.`a`, NULL), `all_key`.`b` = IF(CAST(`all_key`.`b` AS BINARY) = CAST(VALUES(`b`) AS BINARY), `all_key`.`b`, NULL), `all_key`.`c` = IF(CAST(`all_key`.`c` AS BINARY) = CAST(VALUES(`c`) AS BINARY), `all_key`.`c`, NULL), `all_key`.`d` = IF(CAST(`all_key`.`d` AS BINARY) = CAST(VALUES(`d`) AS BINARY), `all_key`.`d`, NULL);

-- Upsert, with hostile names
INSERT INTO `a.b`.`x"; DROP TABLE ``y``; --` (`?$1`, `it's\`) VALUES (?, ?) ON DUPLICATE KEY UPDATE `a.b`.`x"; DROP TABLE ``y``; --`.`?$1` = IF(CAST(`a.b`.`x"; DROP TABLE ``y``; --`.`?$1` AS BINARY) = CAST(VALUES(`?$1`) AS BINARY), `a.b`.`x"; DROP TABLE ``y``; --`.`?$1`, NULL), `a.b`.`x"; DROP TABLE ``y``; --`.`it's\` = VALUES(`it's\`);

-- UpsertFrom
INSERT INTO `web`.`visitors` (`user`, `clicks`) SELECT `user`, `clicks` FROM `staged` WHERE true ON DUPLICATE KEY UPDATE `web`.`visitors`.`user` = IF(CAST(`web`.`visitors`.`user` AS BINARY) = CAST(VALUES(`user`) AS BINARY), `web`.`visitors`.`user`, NULL), `web`.`visitors`.`clicks` = VALUES(`clicks`);

-- Select
SELECT `user`, `clicks` FROM `web`.`visitors` ORDER BY `user`;

-- Select, by two columns
SELECT `user`, `clicks` FROM `web`.`visitors` WHERE `user` = CONVERT(? USING utf8mb4) COLLATE utf8mb4_0900_bin AND `clicks` = ? ORDER BY `user`;

-- Exists
SELECT 1 FROM `web`.`visitors` WHERE `clicks` = ? LIMIT 1;

-- Delete
DELETE FROM `web`.`visitors`;

-- Delete, by a column
DELETE FROM `web`.`visitors` WHERE `user` = CONVERT(? USING utf8mb4) COLLATE utf8mb4_0900_bin;


CREATE TABLE breads (name text PRIMARY KEY);
INSERT INTO breads VALUES ('Rye');

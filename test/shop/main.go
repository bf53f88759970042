// Command shop is a small app with a database, for the sample config/samples/shop.yaml and the tests.
//
//	shop migrate   create the tables
//	shop seed      add a first order
//	shop serve     take orders at POST /orders, and list them at GET /orders
//	shop work      ship the orders
//	shop check     test the shop at PREVIEW_URL
//
// With RECEIPTS set to a folder, each order also gets a file there, and GET /receipts lists those.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

var version = os.Getenv("VERSION")

func main() {
	commands := map[string]func(context.Context, *pgxpool.Pool) error{"migrate": migrate, "seed": seed, "serve": serve, "work": work, "check": check}
	if len(os.Args) != 2 || commands[os.Args[1]] == nil {
		log.Fatal("usage: shop migrate|seed|serve|work|check")
	}
	ctx := context.Background()
	db, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err == nil {
		err = commands[os.Args[1]](ctx, db)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// migrate notes each of its runs, so that a test can count them.
func migrate(ctx context.Context, db *pgxpool.Pool) error {
	if version == "broken" {
		return errors.New("this version's migration fails on purpose")
	}
	_, err := db.Exec(ctx, `CREATE TABLE IF NOT EXISTS orders (id serial, item text, shipped bool DEFAULT false);
		CREATE TABLE IF NOT EXISTS migrations (id serial, version text)`)
	if err == nil && version == "unique" {
		_, err = db.Exec(ctx, "CREATE UNIQUE INDEX IF NOT EXISTS one_of_each ON orders (item)")
	}
	if err == nil {
		_, err = db.Exec(ctx, "INSERT INTO migrations (version) VALUES ($1)", version)
	}
	log.Println("migrating to", version)
	return err
}

func seed(ctx context.Context, db *pgxpool.Pool) error { return order(ctx, db, "sample", 0) }

// order writes the receipt before the row, so no row is ever without its file.
func order(ctx context.Context, db *pgxpool.Pool, item string, receiptSize int) error {
	if err := writeReceipt(item, receiptSize); err != nil {
		return err
	}
	_, err := db.Exec(ctx, "INSERT INTO orders (item) VALUES ($1)", item)
	return err
}

func checkMigrated(ctx context.Context, db *pgxpool.Pool) error {
	if err := db.QueryRow(ctx, "SELECT FROM migrations WHERE version = $1", version).Scan(); err != nil {
		return fmt.Errorf("the database is not migrated to %s: %w", version, err)
	}
	return nil
}

func serve(ctx context.Context, db *pgxpool.Pool) error {
	if err := checkMigrated(ctx, db); err != nil {
		return err
	}
	answer := func(w http.ResponseWriter, request *http.Request, query string) {
		var text string
		if err := db.QueryRow(request.Context(), query).Scan(&text); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/plain")
		_, _ = io.WriteString(w, text)
	}
	http.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	http.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "shop ", version) })
	http.HandleFunc("GET /migrations", func(w http.ResponseWriter, request *http.Request) {
		answer(w, request, "SELECT string_agg(version, ',' ORDER BY id) FROM migrations")
	})
	http.HandleFunc("GET /orders", func(w http.ResponseWriter, request *http.Request) {
		answer(w, request, "SELECT coalesce(string_agg(item || CASE WHEN shipped THEN ' shipped' ELSE '' END, ',' ORDER BY id), '') FROM orders")
	})
	http.HandleFunc("GET /receipts", listReceipts)
	http.HandleFunc("POST /orders", func(w http.ResponseWriter, request *http.Request) {
		size, _ := strconv.Atoi(request.URL.Query().Get("bytes"))
		if err := order(request.Context(), db, request.URL.Query().Get("item"), size); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	return (&http.Server{Addr: ":" + os.Getenv("PORT"), ReadHeaderTimeout: time.Minute}).ListenAndServe()
}

func work(ctx context.Context, db *pgxpool.Pool) error {
	if err := checkMigrated(ctx, db); err != nil {
		return err
	}
	for range time.Tick(500 * time.Millisecond) {
		if _, err := db.Exec(ctx, "UPDATE orders SET shipped = true WHERE NOT shipped"); err != nil {
			log.Println(err)
		}
	}
	return nil
}

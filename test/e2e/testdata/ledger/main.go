// Command ledger keeps a list in SQLite. Its argument is migrate, serve or health.
package main

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	_ "modernc.org/sqlite"
)

//go:embed index.html migrations static
var files embed.FS

func main() {
	db, err := sql.Open("sqlite", "/data/ledger.db?_pragma=journal_mode(WAL)&_pragma=busy_timeout(5000)")
	if err != nil {
		log.Fatal(err)
	}
	switch ctx := context.Background(); strings.Join(os.Args[1:], " ") {
	case "migrate":
		err = migrate(ctx, db)
	case "serve":
		err = serve(db)
	case "health":
		_, err = entries(ctx, db)
	default:
		err = errors.New("give migrate, serve or health")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// migrate applies the files that the database has not had. Its user_version counts those that it has.
func migrate(ctx context.Context, db *sql.DB) error {
	var done int
	names, err := fs.Glob(files, "migrations/*.sql")
	if err = errors.Join(err, db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&done)); err != nil {
		return err
	}
	for ; done < len(names); done++ {
		script, err := files.ReadFile(names[done])
		if err != nil {
			return err
		}
		if _, err := db.ExecContext(ctx, fmt.Sprintf("BEGIN; %s; PRAGMA user_version = %d; COMMIT", script, done+1)); err != nil {
			return fmt.Errorf("%s: %w", names[done], err)
		}
	}
	return nil
}

func entries(ctx context.Context, db *sql.DB) (texts []string, err error) {
	rows, err := db.QueryContext(ctx, "SELECT text FROM entries ORDER BY id")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var text string
		if err := rows.Scan(&text); err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, rows.Err()
}

func serve(db *sql.DB) error {
	page := template.Must(template.ParseFS(files, "index.html"))
	http.Handle("GET /static/", http.FileServerFS(files))
	http.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		texts, err := entries(r.Context(), db)
		if err == nil {
			err = page.Execute(w, texts)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	http.HandleFunc("POST /{$}", func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, 1<<16)
		if _, err := db.ExecContext(r.Context(), "INSERT INTO entries (text) VALUES (?)", r.FormValue("text")); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	return (&http.Server{Addr: ":8080", ReadHeaderTimeout: 10 * time.Second}).ListenAndServe()
}

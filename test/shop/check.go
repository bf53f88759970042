package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

// check passes if the shop can list its orders, which takes the web app, the database and the migration.
func check(ctx context.Context, _ *pgxpool.Pool) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, os.Getenv("PREVIEW_URL")+"/orders", nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	orders, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the shop answers %s: %s", response.Status, orders)
	}
	log.Printf("the shop lists its orders: %q", orders)
	return nil
}

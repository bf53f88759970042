package settings

import (
	"errors"
	"strconv"
	"strings"
)

// Prices are in any one currency.
type Prices struct {
	// CPU and GiB, which is of memory, are for an hour.
	CPU, GiB float64
	// Storage is for a GiB and a month, as clouds quote it.
	Storage float64
}

func readPrices(getenv func(string) string, into **Prices) error {
	const cpu, memory, storage = "PREVIEW_PRICE_CPU_HOUR", "PREVIEW_PRICE_GIB_HOUR", "PREVIEW_PRICE_STORAGE_GIB_MONTH"
	if strings.TrimSpace(getenv(cpu)+getenv(memory)+getenv(storage)) == "" {
		return nil
	}
	*into = &Prices{}
	return errors.Join(read(getenv, cpu, "", &(*into).CPU, parsePrice), read(getenv, memory, "", &(*into).GiB, parsePrice),
		read(getenv, storage, "0", &(*into).Storage, parsePrice))
}

func parsePrice(value string) (float64, error) {
	if value == "" {
		return 0, errors.New("an estimate needs the prices of both CPU and memory; write 0 for one that should not count")
	}
	price, err := strconv.ParseFloat(value, 64)
	if inRange := price >= 0 && price < 1e9; err != nil || !inRange {
		return 0, errors.New("write a number such as 0.04, with a decimal point and no currency")
	}
	return price, nil
}

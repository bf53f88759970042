package settings

import (
	"errors"
	"strconv"
	"strings"
)

// Prices are for an hour, in any one currency.
type Prices struct{ CPU, GiB float64 }

func readPrices(getenv func(string) string, into **Prices) error {
	const cpu, memory = "PREVIEW_PRICE_CPU_HOUR", "PREVIEW_PRICE_GIB_HOUR"
	if strings.TrimSpace(getenv(cpu)+getenv(memory)) == "" {
		return nil
	}
	*into = &Prices{}
	return errors.Join(read(getenv, cpu, "", &(*into).CPU, parsePrice), read(getenv, memory, "", &(*into).GiB, parsePrice))
}

func parsePrice(value string) (float64, error) {
	if value == "" {
		return 0, errors.New("an estimate needs both prices; write 0 for one that should not count")
	}
	price, err := strconv.ParseFloat(value, 64)
	if inRange := price >= 0 && price < 1e9; err != nil || !inRange {
		return 0, errors.New("write a number such as 0.04, with a decimal point and no currency")
	}
	return price, nil
}

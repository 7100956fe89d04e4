package testbed

import (
	"fmt"
	"strconv"
	"strings"
)

// Metrics holds one scrape. A key is a series as it is exposed, with its labels in alphabetical order:
// `workqueue_depth{controller="session",name="session"}`.
type Metrics map[string]float64

// Sum adds up the series of one name that have all of those labels, each written as `name="value"`.
func (m Metrics) Sum(name string, labels ...string) float64 {
	var sum float64
	for series, value := range m {
		metric, has, _ := strings.Cut(series, "{")
		matches := metric == name
		for _, label := range labels {
			matches = matches && strings.Contains(","+has, ","+label)
		}
		if matches {
			sum += value
		}
	}
	return sum
}

func parseMetrics(text string) (Metrics, error) {
	metrics := Metrics{}
	for line := range strings.Lines(text) {
		space := strings.LastIndexByte(line, ' ')
		if space < 0 || line[0] == '#' {
			continue
		}
		value, err := strconv.ParseFloat(strings.TrimSpace(line[space:]), 64)
		if err != nil {
			return nil, fmt.Errorf("read the metric %q: %w", line, err)
		}
		metrics[line[:space]] = value
	}
	return metrics, nil
}

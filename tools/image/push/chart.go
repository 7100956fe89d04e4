package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"
)

var localImage = regexp.MustCompile(regexp.QuoteMeta(localPrefix) + `([a-z-]+)`)

// readChart returns a packaged chart whose default images start with prefix, and those images as "repository:tag".
func readChart(file, prefix string) (chart upload, images []string, err error) {
	var description, values []byte
	archive, err := repack(file, func(path string, content []byte) []byte {
		switch _, inChart, _ := strings.Cut(path, "/"); inChart {
		case "Chart.yaml":
			description = content
		case "values.yaml":
			values = content
			return bytes.ReplaceAll(content, []byte(localPrefix), []byte(prefix))
		}
		return content
	})
	if err != nil {
		return upload{}, nil, err
	}
	config, err := yaml.YAMLToJSON(description)
	if err != nil {
		return upload{}, nil, err
	}
	var metadata struct{ Name, Version, AppVersion string }
	if err := yaml.Unmarshal(config, &metadata); err != nil {
		return upload{}, nil, err
	}
	if metadata.Name == "" || metadata.Version == "" {
		return upload{}, nil, errors.New("it has no Chart.yaml with a name and a version")
	}
	for _, match := range localImage.FindAllSubmatch(values, -1) {
		images = append(images, string(match[1])+":"+metadata.AppVersion)
	}
	// A chart has its controller's name, as the image does, so it needs a folder of its own.
	chart.name = "charts/" + metadata.Name + ":" + metadata.Version
	chart.artifact, err = newHelmArtifact(config, archive)
	return chart, images, err
}

// repack returns a copy of a gzipped tar file, with each of its files passed through edit.
func repack(file string, edit func(path string, content []byte) []byte) ([]byte, error) {
	packed, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	var repacked bytes.Buffer
	zipped := gzip.NewWriter(&repacked)
	reader, writer := tar.NewReader(unzipped), tar.NewWriter(zipped)
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			err = errors.Join(writer.Close(), zipped.Close())
			return repacked.Bytes(), err
		} else if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(reader)
		if err != nil {
			return nil, err
		}
		content = edit(header.Name, content)
		header.Size = int64(len(content))
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(content); err != nil {
			return nil, err
		}
	}
}

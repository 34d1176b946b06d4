import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.hadoop.io.SequenceFile.CompressionType.*;

import java.io.*;
import java.nio.file.Files;
import java.util.*;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.*;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Writes writables.jsonl and seq/ with Hadoop's own classes, and lists SequenceFiles with Hadoop's own reader.
 * The files beside it are from Hadoop 3.4.2: java -cp "$SPARK_HOME/jars/*" HadoopFixtures.java write .
 */
public class HadoopFixtures {
  static final HexFormat HEX = HexFormat.of();
  static final NullWritable NULL = NullWritable.get();
  static Configuration conf;
  static File root;

  public static void main(String[] args) throws Exception {
    if (args.length != 2 || !List.of("write", "dump").contains(args[0])) {
      System.err.println("usage: HadoopFixtures write DIR | dump FILE");
      System.exit(2);
    }
    // Hadoop loads classes by name, and `java HadoopFixtures.java` keeps ours in a loader of its own.
    Thread.currentThread().setContextClassLoader(HadoopFixtures.class.getClassLoader());
    conf = new Configuration() {
      @Override public Class<?> getClassByName(String name) {
        Class<?> found = getClassByNameOrNull(name);
        return found != null ? found : Unknown.class;
      }
    };
    FileSystem.getLocal(conf).setWriteChecksum(false); // no .crc side files
    FileSystem.getLocal(conf).setVerifyChecksum(false);
    root = new File(args[1]).getAbsoluteFile();
    if (args[0].equals("dump")) {
      try (PrintWriter out = new PrintWriter(System.out, false, UTF_8)) { dump(root, out); }
    } else {
      writables();
      sequenceFiles();
    }
  }

  /** The composite key: a Text, then eight big-endian bytes. */
  public static class TextLong implements WritableComparable<TextLong> {
    final Text text = new Text();
    long number;

    public TextLong() {}
    TextLong(String text, long number) { this.text.set(text); this.number = number; }

    @Override public void write(DataOutput out) throws IOException { text.write(out); out.writeLong(number); }
    @Override public void readFields(DataInput in) throws IOException { text.readFields(in); number = in.readLong(); }
    @Override public int hashCode() { return 31 * text.hashCode() + (int) number; }

    @Override public int compareTo(TextLong o) {
      int c = text.compareTo(o.text);
      return c != 0 ? c : Long.compare(number, o.number);
    }
  }

  /** Stands in for a class that a file names and the classpath lacks. */
  public static class Unknown implements Writable {
    @Override public void write(DataOutput out) { throw new UnsupportedOperationException(); }
    @Override public void readFields(DataInput in) { throw new UnsupportedOperationException(); }
  }

  // writables.jsonl

  static void writables() throws IOException {
    long[] ints = {0, 1, -1, 42, 127, 128, -128, -129, 255, 256, 65535, 65536, 123456789, -123456789,
        Integer.MAX_VALUE, Integer.MIN_VALUE};
    long[] longs = {0, 1, -1, 42, 255, 256, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31, (1L << 32) - 1, 1L << 32,
        (1L << 32) + 5, -(1L << 32), (1L << 53) + 1, 1772323200000L, -1234567890123456789L, Long.MAX_VALUE, Long.MIN_VALUE};
    // Both sides of every point where the variable-length form grows by a byte.
    long[] vlongs = LongStream.concat(
        LongStream.of(0, 1, -1, 42, 127, 128, -112, -113, -128, -129, Integer.MAX_VALUE, Integer.MIN_VALUE,
            Long.MAX_VALUE, Long.MIN_VALUE),
        LongStream.rangeClosed(1, 7).map(n -> 1L << 8 * n).flatMap(p -> LongStream.of(p - 1, p, -p, -p - 1))).toArray();
    String floats = "0 -0 1 -1 0.1 -0.1 1.5 -2.5 3.141592653589793 0.001 1e-4 9999999 1e7 Infinity -Infinity NaN ";
    List<String> texts = List.of("", " ", "a", "A", "b", "z", "aa", "ab", "abc", "a b", "a\tb", "a\nb", "\0", "a\0", "10", "9",
        "Aa", "BB", "\"quoted\\", "hello, world", "user-5a377969008dbc59", "\177", "\u0080", "\u00e9", "e\u0301",
        "\u65e5\u672c\u8a9e", "\ufffd", "\uffff", "\ud800\udc00", "\ud83d\ude00",
        "x".repeat(127), "x".repeat(128), "x".repeat(255), "x".repeat(256), "\u00e9".repeat(64));

    try (PrintWriter out = create("writables.jsonl")) {
      describe(out, Stream.of(false, true).map(BooleanWritable::new));
      describe(out, IntStream.of(0, 1, -1, 42, -42, 126, 127, -127, -128).mapToObj(v -> new ByteWritable((byte) v)));
      describe(out, IntStream.of(0, 1, -1, 127, 128, -128, -129, 255, 256, 12345, 32767, -32768).mapToObj(v -> new ShortWritable((short) v)));
      describe(out, LongStream.of(ints).mapToObj(v -> new IntWritable((int) v)));
      describe(out, LongStream.of(longs).mapToObj(LongWritable::new));
      describe(out, LongStream.of(vlongs).filter(v -> v == (int) v).mapToObj(v -> new VIntWritable((int) v)));
      describe(out, LongStream.of(vlongs).mapToObj(VLongWritable::new));
      describe(out, split(floats + "1.4e-45 -1.4e-45 1.17549435e-38 3.4028235e38 -3.4028235e38", s -> new FloatWritable(Float.parseFloat(s))));
      describe(out, split(floats + "4.9e-324 -4.9e-324 2.2250738585072014e-308 1.7976931348623157e308 -1.7976931348623157e308",
          s -> new DoubleWritable(Double.parseDouble(s))));
      describe(out, Stream.concat(texts.stream().map(Text::new), split("ff 61c3 c080 eda080", s -> new Text(HEX.parseHex(s)))));
      describe(out, split(" 00 0000 0001 01 0100 61 616263 7f 80 ff ff00 ffff deadbeef 000102030405060708 " + "ab".repeat(256),
          s -> new BytesWritable(HEX.parseHex(s))));
      describe(out, Stream.of(NULL));
      describe(out, Stream.concat(
          Stream.of("", "a", "aa", "b", "\u00e9").flatMap(s -> LongStream.of(-1, 0, 1L << 32).mapToObj(n -> new TextLong(s, n))),
          Stream.of(new TextLong("a", Long.MIN_VALUE), new TextLong("a", Long.MAX_VALUE), new TextLong("apac", 156526),
              new TextLong("x".repeat(128), 1))));
    }
  }

  static Stream<WritableComparable<?>> split(String words, Function<String, WritableComparable<?>> parse) {
    return Stream.of(words.split(" ")).map(parse);
  }

  /** Prints one line for each value. All have the same class. */
  static void describe(PrintWriter out, Stream<? extends WritableComparable<?>> stream) {
    List<? extends WritableComparable<?>> values = stream.toList();
    WritableComparator order = WritableComparator.get(values.get(0).getClass().asSubclass(WritableComparable.class), conf);
    List<byte[]> all = values.stream().map(HadoopFixtures::serialize).toList();
    for (WritableComparable<?> v : values) {
      byte[] b = serialize(v);
      long rank = all.stream().filter(a -> order.compare(a, 0, a.length, b, 0, b.length) < 0).count();
      out.print(object("class", quote(v.getClass().getName()), "value", json(v), "hex", quote(HEX.formatHex(b)),
          "hashCode", v.hashCode(), "partition7", new HashPartitioner<>().getPartition(v, null, 7), "rank", rank) + "\n");
    }
  }

  // seq/

  record Pair(Writable key, Writable value) {}

  static List<Pair> pairs(int n, IntFunction<Pair> rule) { return IntStream.range(0, n).mapToObj(rule).toList(); }

  static List<Pair> pairs(Writable... kv) { return pairs(kv.length / 2, i -> new Pair(kv[2 * i], kv[2 * i + 1])); }

  static void sequenceFiles() throws IOException {
    List<Pair> texts = pairs(new Text("alpha"), new Text("one"), new Text(""), new Text("empty key"),
        new Text("empty value"), new Text(""), new Text("\u65e5\u672c\u8a9e"), new Text("tab\tnewline\n\ud83d\ude00"),
        new Text("alpha"), new Text("again ".repeat(50)));
    seq("none", NONE, null, texts, null);
    for (var c : Map.of("default", DefaultCodec.class, "gzip", GzipCodec.class, "bzip2", BZip2Codec.class,
        "snappy", SnappyCodec.class, "lz4", Lz4Codec.class).entrySet()) {
      seq("record-" + c.getKey(), RECORD, c.getValue(), texts, null);
      seq("block-" + c.getKey(), BLOCK, c.getValue(), texts, null);
    }

    seq("types-text-long", NONE, null, pairs(5, i -> new Pair(new Text("word" + i), new LongWritable((i - 2L) << 15 * i))), null);
    seq("types-int-double", NONE, null, pairs(5, i -> new Pair(new IntWritable(i - 2), new DoubleWritable(1.0 / (i - 2)))), null);
    seq("types-vint-float", NONE, null, pairs(5, i -> new Pair(new VIntWritable(-111 - i), new FloatWritable(i / 4f))), null);
    seq("types-vlong-boolean", NONE, null, pairs(5, i -> new Pair(new VLongWritable(1L << 15 * i), new BooleanWritable(i % 2 == 1))), null);
    seq("types-byte-short", NONE, null, pairs(5, i -> new Pair(new ByteWritable((byte) (i * 60)), new ShortWritable((short) (i * 15000)))), null);
    seq("types-composite-int", BLOCK, DefaultCodec.class, pairs(5, i -> new Pair(new TextLong("k" + i / 2, i - 1), new IntWritable(i))), null);
    IntFunction<Writable> bytes = i -> new BytesWritable(HEX.parseHex("00ff".repeat(i)));
    seq("types-bytes-bytes", NONE, null, pairs(5, i -> new Pair(bytes.apply(i), bytes.apply(4 - i))), null);
    seq("types-null-bytes", NONE, null, pairs(5, i -> new Pair(NULL, bytes.apply(i))), null);
    List<Pair> keysOnly = pairs(3, i -> new Pair(new Text("key" + i), NULL));
    seq("types-text-null", NONE, null, keysOnly, null);
    seq("types-text-null-record-snappy", RECORD, SnappyCodec.class, keysOnly, null);
    seq("types-text-null-block-snappy", BLOCK, SnappyCodec.class, keysOnly, null);

    seq("empty", NONE, null, List.of(), null);
    seq("empty-block", BLOCK, DefaultCodec.class, List.of(), null);
    SequenceFile.Metadata metadata = new SequenceFile.Metadata();
    metadata.set(new Text("source"), new Text("reducegen"));
    metadata.set(new Text("caf\u00e9"), new Text(""));
    seq("metadata", NONE, null, texts, null, SequenceFile.Writer.metadata(metadata));

    String rule = "record i, from 0, has key i and the value 'row ' followed by i mod 10";
    IntFunction<Pair> row = i -> new Pair(new IntWritable(i), new Text("row " + i % 10));
    seq("long-none", NONE, null, pairs(600, row), rule, SequenceFile.Writer.syncInterval(2000));
    seq("long-record-default", RECORD, DefaultCodec.class, pairs(400, row), rule, SequenceFile.Writer.syncInterval(2000));
    conf.setInt("io.seqfile.compress.blocksize", 4096);
    seq("long-block-default", BLOCK, DefaultCodec.class, pairs(2000, row), rule);
    conf.unset("io.seqfile.compress.blocksize");

    // These outgrow the codecs' default 256 KiB buffer.
    String wideRule = "record i, from 0, has key i and a value of 60000 copies of the letter 'a' + i";
    List<Pair> wide = pairs(10, i -> new Pair(new IntWritable(i), new Text(Character.toString('a' + i).repeat(60000))));
    seq("chunks-block-snappy", BLOCK, SnappyCodec.class, wide, wideRule);
    seq("chunks-block-lz4", BLOCK, Lz4Codec.class, wide, wideRule);
    seq("chunks-record-snappy", RECORD, SnappyCodec.class, pairs(new IntWritable(0), new Text("a".repeat(230000))),
        "the one record has key 0 and a value of 230000 copies of the letter 'a'");

    try (MapFile.Writer w = new MapFile.Writer(conf, path("seq/mapfile"), MapFile.Writer.keyClass(IntWritable.class),
        MapFile.Writer.valueClass(Text.class), MapFile.Writer.compression(NONE))) {
      for (Pair p : pairs(300, row)) w.append((IntWritable) p.key, p.value);
    }
    list("seq/mapfile/data", "seq/mapfile-data.jsonl", rule);
    list("seq/mapfile/index", "seq/mapfile-index.jsonl", null);
  }

  static void seq(String name, CompressionType type, Class<? extends CompressionCodec> codec, List<Pair> records,
      String rule, SequenceFile.Writer.Option... more) throws IOException {
    Pair first = records.isEmpty() ? new Pair(new Text(), new Text()) : records.get(0);
    List<SequenceFile.Writer.Option> options = new ArrayList<>(List.of(more));
    options.add(SequenceFile.Writer.file(path("seq/" + name + ".seq")));
    options.add(SequenceFile.Writer.keyClass(first.key.getClass()));
    options.add(SequenceFile.Writer.valueClass(first.value.getClass()));
    options.add(SequenceFile.Writer.compression(type, codec == null ? null : ReflectionUtils.newInstance(codec, conf)));
    try (SequenceFile.Writer w = SequenceFile.createWriter(conf, options.toArray(SequenceFile.Writer.Option[]::new))) {
      for (Pair p : records) w.append(p.key, p.value);
    }
    list("seq/" + name + ".seq", "seq/" + name + ".jsonl", rule);
  }

  /** Saves the dump of a file. A rule, if given, takes the place of the records. */
  static void list(String file, String listing, String rule) throws IOException {
    StringWriter all = new StringWriter();
    dump(new File(root, file), new PrintWriter(all));
    String[] lines = all.toString().split("\n");
    try (PrintWriter out = create(listing)) {
      out.print(rule == null ? all : lines[0] + "\n" + object("records", lines.length - 1, "rule", quote(rule)) + "\n");
    }
  }

  static void dump(File file, PrintWriter out) throws IOException {
    try (SequenceFile.Reader r = new SequenceFile.Reader(conf, SequenceFile.Reader.file(new Path(file.toURI())))) {
      out.print(object("keyClass", quote(r.getKeyClassName()), "valueClass", quote(r.getValueClassName()),
          "compression", quote(r.getCompressionType().name()),
          "codec", r.isCompressed() ? quote(r.getCompressionCodec().getClass().getName()) : null,
          "metadata", object(r.getMetadata().getMetadata().entrySet().stream()
              .flatMap(e -> Stream.of(e.getKey(), json(e.getValue()))).toArray())) + "\n");
      if (r.getKeyClass() == Unknown.class || r.getValueClass() == Unknown.class) {
        DataOutputBuffer key = new DataOutputBuffer(), value = new DataOutputBuffer();
        for (SequenceFile.ValueBytes raw = r.createValueBytes(); r.nextRaw(key.reset(), raw) >= 0; ) {
          raw.writeUncompressedBytes(value.reset());
          out.print(object("key", hex(key.getData(), key.getLength()), "value", hex(value.getData(), value.getLength())) + "\n");
        }
        return;
      }
      Writable key = instance(r.getKeyClass()), value = instance(r.getValueClass());
      while (r.next(key, value)) out.print(object("key", json(key), "value", json(value)) + "\n");
    }
  }

  static Writable instance(Class<?> c) { return (Writable) ReflectionUtils.newInstance(c, conf); }

  // Files and JSON

  static Path path(String name) { return new Path(new File(root, name).toURI()); }

  static PrintWriter create(String name) throws IOException {
    File file = new File(root, name);
    Files.createDirectories(file.getParentFile().toPath());
    return new PrintWriter(file, UTF_8);
  }

  static byte[] serialize(Writable w) {
    DataOutputBuffer out = new DataOutputBuffer();
    try { w.write(out); } catch (IOException e) { throw new UncheckedIOException(e); }
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  static String json(Writable w) {
    if (w == null || w instanceof NullWritable) return "null";
    if (w instanceof BooleanWritable || w instanceof ByteWritable || w instanceof ShortWritable
        || w instanceof IntWritable || w instanceof VIntWritable) return w.toString();
    if (w instanceof LongWritable || w instanceof VLongWritable || w instanceof FloatWritable
        || w instanceof DoubleWritable) return quote(w.toString());
    if (w instanceof BytesWritable b) return quote(HEX.formatHex(b.copyBytes()));
    if (w instanceof Text t) return t.equals(new Text(t.toString())) ? quote(t.toString()) : hex(t.getBytes(), t.getLength());
    if (w instanceof TextLong k) return "[" + json(k.text) + ",\"" + k.number + "\"]";
    byte[] b = serialize(w);
    return hex(b, b.length);
  }

  static String hex(byte[] b, int n) { return object("hex", quote(HEX.formatHex(b, 0, n))); }

  /** Builds an object from names that alternate with values already in JSON form. */
  static String object(Object... kv) {
    return IntStream.range(0, kv.length / 2).mapToObj(i -> quote(kv[2 * i].toString()) + ":" + kv[2 * i + 1])
        .collect(joining(",", "{", "}"));
  }

  static String quote(String s) {
    StringBuilder b = new StringBuilder("\"");
    for (char c : s.toCharArray()) {
      if (c == '"' || c == '\\') b.append('\\').append(c);
      else if (c < ' ' || c > '~') b.append("\\u").append(HEX.toHexDigits(c));
      else b.append(c);
    }
    return b.append('"').toString();
  }
}

import java.io.FileInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.LineReader;
import org.apache.hadoop.util.ReflectionUtils;

/** Hadoop's own reader and writer at their quickest: large buffers, reused objects, no .crc files. */
public class Peer {
  static final int BUFFER = 128 << 10;
  static final Configuration conf = new Configuration();
  static FileSystem disk;

  public static void main(String[] args) throws Exception {
    conf.setInt("io.file.buffer.size", BUFFER);
    disk = FileSystem.getLocal(conf).getRaw();
    if (args[0].equals("read")) read(args[1]);
    else write(args[1], args[2], CompressionType.valueOf(args[3]), args[4]);
  }

  /** Prints the count of records, and the bytes in their keys and values. */
  static void read(String file) throws Exception {
    long records = 0, bytes = 0;
    Text key = new Text(), value = new Text();
    try (var in = disk.open(new Path(file), BUFFER);
        var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.stream(in),
            SequenceFile.Reader.length(disk.getFileStatus(new Path(file)).getLen()))) {
      for (; reader.next(key, value); records++) bytes += key.getLength() + value.getLength();
    }
    System.out.println(records + " " + bytes);
  }

  /** Stores each line, cut at its first comma into a key and a value. */
  static void write(String lines, String file, CompressionType type, String codecClass) throws Exception {
    CompressionCodec codec = type == CompressionType.NONE ? null
        : ReflectionUtils.newInstance(Class.forName(codecClass).asSubclass(CompressionCodec.class), conf);
    Text line = new Text(), key = new Text(), value = new Text();
    try (var in = new LineReader(new FileInputStream(lines), BUFFER);
        FSDataOutputStream out = disk.create(new Path(file));
        var writer = SequenceFile.createWriter(conf, SequenceFile.Writer.stream(out),
            SequenceFile.Writer.keyClass(Text.class), SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(type, codec))) {
      while (in.readLine(line) > 0) {
        byte[] bytes = line.getBytes();
        int comma = 0;
        while (bytes[comma] != ',') comma++;
        key.set(bytes, 0, comma);
        value.set(bytes, comma + 1, line.getLength() - comma - 1);
        writer.append(key, value);
      }
    }
  }
}

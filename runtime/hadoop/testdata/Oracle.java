import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Reads each file named as a MapReduce job would, in splits, and leaves beside it:
 * FILE.copy, the same records as Hadoop's writer stores them with the same settings; and
 * FILE.facts, a line for each record: its key's hashCode, and how that key compares to the one before.
 */
public class Oracle {
  static final long SPLIT = 150_000;
  static Configuration conf;

  public static void main(String[] files) throws Exception {
    // Hadoop loads classes by name, and `java Oracle.java` keeps ours in a loader of its own.
    Thread.currentThread().setContextClassLoader(Oracle.class.getClassLoader());
    conf = new Configuration();
    for (String file : files) relay(file);
  }

  /** The Java side of classes.Order. Its hash and its order take in every field as Java has read it. */
  public static class Order implements WritableComparable<Order> {
    String note;
    boolean paid;
    byte flags;
    short shop;
    int lines, units;
    long cents, number, at;
    float weight;
    double discount;
    Text customer = new Text(), coupon;
    BytesWritable token = new BytesWritable();
    ArrayWritable tags = new ArrayWritable(Text.class);

    public void write(DataOutput out) throws IOException {
      out.writeUTF(note);
      out.writeBoolean(paid);
      out.writeByte(flags);
      out.writeShort(shop);
      out.writeInt(lines);
      WritableUtils.writeVInt(out, units);
      WritableUtils.writeVLong(out, cents);
      out.writeFloat(weight);
      out.writeDouble(discount);
      customer.write(out);
      out.writeLong(number);
      out.writeLong(at);
      token.write(out);
      out.writeBoolean(coupon != null);
      if (coupon != null) coupon.write(out);
      tags.write(out);
    }

    public void readFields(DataInput in) throws IOException {
      note = in.readUTF();
      paid = in.readBoolean();
      flags = in.readByte();
      shop = in.readShort();
      lines = in.readInt();
      units = WritableUtils.readVInt(in);
      cents = WritableUtils.readVLong(in);
      weight = in.readFloat();
      discount = in.readDouble();
      customer.readFields(in);
      number = in.readLong();
      at = in.readLong();
      token.readFields(in);
      coupon = in.readBoolean() ? new Text() : null;
      if (coupon != null) coupon.readFields(in);
      tags.readFields(in);
    }

    List<Comparable<?>> fields() {
      var fields = new ArrayList<Comparable<?>>(List.of(note, new BooleanWritable(paid), flags, shop, lines, units,
          new VLongWritable(cents), new FloatWritable(weight), new DoubleWritable(discount), customer,
          new LongWritable(number), new LongWritable(at), token));
      fields.add(coupon);
      for (Writable tag : tags.get()) fields.add((Text) tag);
      return fields;
    }

    public int hashCode() { return fields().stream().filter(Objects::nonNull).mapToInt(Object::hashCode).reduce(0, (h, f) -> 31 * h + f); }

    @SuppressWarnings({"rawtypes", "unchecked"})
    public int compareTo(Order o) { return Arrays.compare(fields().toArray(Comparable[]::new), o.fields().toArray(Comparable[]::new)); }
  }

  @SuppressWarnings({"rawtypes", "unchecked"})
  static void relay(String file) throws Exception {
    Path path = new Path(file);
    TaskAttemptContext task = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    try (var header = new SequenceFile.Reader(conf, SequenceFile.Reader.file(path));
        var copy = SequenceFile.createWriter(conf, SequenceFile.Writer.file(path.suffix(".copy")),
            SequenceFile.Writer.keyClass(header.getKeyClass()), SequenceFile.Writer.valueClass(header.getValueClass()),
            SequenceFile.Writer.compression(header.getCompressionType(), header.getCompressionCodec()),
            SequenceFile.Writer.metadata(header.getMetadata()));
        var facts = new PrintWriter(file + ".facts")) {
      WritableComparable previous = null;
      for (long start = 0, size = new File(file).length(); start < size; start += SPLIT) {
        try (var reader = new SequenceFileRecordReader<WritableComparable, Writable>()) {
          reader.initialize(new FileSplit(path, start, Math.min(SPLIT, size - start), null), task);
          while (reader.nextKeyValue()) {
            WritableComparable key = reader.getCurrentKey();
            copy.append(key, reader.getCurrentValue());
            int order = previous == null ? 0 : Integer.signum(key.compareTo(previous));
            facts.print(key.hashCode() + " " + order + "\n");
            previous = WritableUtils.clone(key, conf);
          }
        }
      }
    }
  }
}

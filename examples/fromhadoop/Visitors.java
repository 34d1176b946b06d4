import java.io.*;
import java.sql.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.db.*;
import org.apache.hadoop.mapreduce.lib.input.*;

/** The Hadoop job that main.go replaces: Visitors SEQUENCEFILES JDBC_URL. The table must exist. */
public class Visitors {
  public static class Hit implements Writable {
    long at;
    String url;

    public void write(DataOutput out) throws IOException { out.writeLong(at); out.writeUTF(url); }
    public void readFields(DataInput in) throws IOException { at = in.readLong(); url = in.readUTF(); }
  }

  public static class UserTime implements WritableComparable<UserTime> {
    final Text user = new Text();
    long at;

    public void write(DataOutput out) throws IOException { user.write(out); out.writeLong(at); }
    public void readFields(DataInput in) throws IOException { user.readFields(in); at = in.readLong(); }
    public int compareTo(UserTime o) {
      int c = user.compareTo(o.user);
      return c != 0 ? c : Long.compare(at, o.at);
    }
  }

  public static class ByUser extends WritableComparator {
    public ByUser() { super(UserTime.class, true); }
    public int compare(WritableComparable a, WritableComparable b) { return ((UserTime) a).user.compareTo(((UserTime) b).user); }
  }

  public static class UserPartitioner extends Partitioner<UserTime, Hit> {
    public int getPartition(UserTime key, Hit hit, int parts) { return (key.user.hashCode() & Integer.MAX_VALUE) % parts; }
  }

  record Visitor(String name, String landing, long clicks) implements DBWritable {
    public void write(PreparedStatement s) throws SQLException { s.setString(1, name); s.setString(2, landing); s.setLong(3, clicks); }
    public void readFields(ResultSet r) { throw new UnsupportedOperationException(); }
  }

  public static class ToClick extends Mapper<Text, Hit, UserTime, Hit> {
    final UserTime key = new UserTime();

    protected void map(Text user, Hit hit, Context out) throws IOException, InterruptedException {
      key.user.set(user);
      key.at = hit.at;
      out.write(key, hit);
    }
  }

  public static class Summarize extends Reducer<UserTime, Hit, Visitor, NullWritable> {
    protected void reduce(UserTime key, Iterable<Hit> hits, Context out) throws IOException, InterruptedException {
      String landing = null;
      long clicks = 0;
      for (Hit hit : hits) {
        if (clicks++ == 0) landing = hit.url;
      }
      out.write(new Visitor(key.user.toString(), landing, clicks), NullWritable.get());
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "visitors");
    job.setJarByClass(Visitors.class);
    job.setInputFormatClass(SequenceFileInputFormat.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    job.setMapperClass(ToClick.class);
    job.setMapOutputKeyClass(UserTime.class);
    job.setMapOutputValueClass(Hit.class);
    job.setPartitionerClass(UserPartitioner.class);
    job.setGroupingComparatorClass(ByUser.class);
    job.setReducerClass(Summarize.class);
    DBConfiguration.configureDB(job.getConfiguration(), "org.postgresql.Driver", args[1]);
    DBOutputFormat.setOutput(job, "visitors", "name", "landing", "clicks");
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}

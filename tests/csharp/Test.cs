// Runs every test of the C# code. tools/optional/csharp gives it range.cover and wharf.cover.
using System;
using System.IO;
using System.Runtime.CompilerServices;
using Coverbake.Runtime;

class Test
{
    static int checks, failures;

    static int Main(string[] words)
    {
        foreach (Axes axes in new[] { Axes.Godot, Axes.Unity }) new BindingTest(File.ReadAllBytes(words[0]), axes).Run();
        new WharfTest(words[1]).Run();
        Console.WriteLine($"{checks - failures} of {checks} checks hold");
        return failures == 0 ? 0 : 1;
    }

    protected static void Check(bool holds, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        ++checks;
        if (holds) return;
        ++failures;
        Console.WriteLine($"{Path.GetFileName(file)}:{line}: failed");
    }

    protected static bool Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T) { return true; }
        return false;
    }
}
